"""A person's token stays out of whatever is for points or part of an event."""

from dataclasses import replace

from accounts.models import User
from accounts.sessions import Login
from battleship.rules import seating
from battleship.rules.battle import Battle, Side
from battleship.rules.options import Options


def is_contested(battle: Battle) -> bool:
    """One that is casual only for today counts too, as its rematch may be rated."""
    return battle.options.is_in_event or not replace(battle, capped=False).is_casual


def check_terms(login: Login, options: Options, *users: User) -> None:
    """For a match that these would sit down to."""
    players = tuple(
        seating.newcomer(user.pk, 0, is_temporary=user.temporary, bot_of=user.bot_of)
        for user in users
    )
    if is_contested(Battle(options, players, first=Side.HOST)):
        login.check_may_compete()
