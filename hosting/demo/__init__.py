"""Sample players, whose matches and puzzles are really played through the actions."""

from datetime import timedelta
from functools import partial
from itertools import combinations
from random import Random

from django.db import transaction
from django.db.models import Q

from accounts.models import LedgerRow, User
from battleship.computer.levels import Level
from battleship.models import Match, SeatLock
from chat.models import Room
from core.clock import Moment
from events.models import Event
from hosting.demo import gatherings
from hosting.demo.playing import find_the_best_shot, solve
from moderation.models import AuditEntry, Report
from trencadis.actions import games

CREW = {
    "Albatross": Level.HARD,
    "Narwhal": Level.HARD,
    "Barnacle": Level.NORMAL,
    "Cormorant": Level.NORMAL,
    "Marlin": Level.NORMAL,
    "Puffin": Level.EASY,
    "Limpet": Level.EASY,
}
"""Each sample player, and how well they shoot."""
BOTS = {"Sextant": Level.HARD, "Driftwood": Level.EASY}


def fill(now: Moment) -> None:
    random = Random(1)
    players = [User.objects.create_user(name, is_sample=True) for name in CREW]
    bots = [
        User.objects.create_user(name, is_sample=True, is_bot=True, owner=owner)
        for name, owner in zip(BOTS, players, strict=False)
    ]

    def skills_of(*pair: User) -> dict[User, Level]:
        return {each: (CREW | BOTS)[each.username] for each in pair}

    pairs = [*combinations(players, 2), *combinations(bots, 2)]
    random.shuffle(pairs)
    for hours_ago, pair in zip(range(len(pairs) * 9, 0, -9), pairs, strict=True):
        then = Moment(now.wall - timedelta(hours=hours_ago), now.play)
        gatherings.meet_in_the_lobby(skills_of(*pair), then, random)
    gatherings.become_friends(skills_of(*players[-2:]), now, random)
    find_the_best_shot(players[-1], now)
    for place, player in enumerate(players):
        for number in range(1, 15 - 2 * place):
            solve(partial(games.start_level, number=number, random=random), player, now, random)
        solve(games.start_daily, player, now, random)
    gatherings.file_a_report(players[0], players[-1], now)
    gatherings.hold_a_race(players, now, random)


@transaction.atomic
def remove() -> int:
    samples = User.objects.filter(is_sample=True)
    matches = Match.objects.filter(seats__user__in=samples)
    rooms = list(matches.values_list("room", flat=True))
    Event.objects.filter(organiser__in=samples).delete()
    Report.objects.filter(Q(reporter__in=samples) | Q(accused__in=samples)).delete()
    AuditEntry.objects.filter(target__in=samples).update(target=None)
    LedgerRow.objects.filter(user__in=samples).delete()
    Match.objects.filter(room__in=rooms).delete()
    Room.objects.filter(pk__in=rooms).delete()
    SeatLock.objects.filter(pk__in=samples).delete()
    samples.filter(is_bot=True).delete()
    return samples.delete()[1].get(User._meta.label, 0)
