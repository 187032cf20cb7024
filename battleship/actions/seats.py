"""Every way to a seat. All hold the locks of the players concerned, and pass `clear_to_sit`."""

from contextlib import suppress
from dataclasses import replace
from random import SystemRandom

from django.db import transaction
from django.db.models import F

from accounts.access import Viewer, check_not_kept_in, is_kept_in
from accounts.models import Chat, User
from battleship import access, pairing, table
from battleship.actions.change import Result, announce, change, lock
from battleship.actions.opening import Opening, open_all
from battleship.actions.sitting import (
    clear_to_sit,
    current_match,
    holding,
    is_capped,
    newcomer,
    set_computer_aside,
)
from battleship.bulletin import group_of
from battleship.computer.levels import Level
from battleship.models import Door, Match
from battleship.refusals import (
    OpponentUnavailable,
    TooManyMatches,
)
from battleship.rules import seating
from battleship.rules.battle import SIDES, Battle, Player, Side, Status, are_rivals
from battleship.rules.board import Board
from battleship.rules.fleet import random_fleet
from battleship.rules.options import Mode, Options, Origin
from battleship.rules.presence import roll_call
from battleship.rules.refusals import MatchOver, SeatTaken
from battleship.table import Table
from core.clock import Moment
from core.limits import Quota
from core.refusal import Refusal
from sockets import presence

QUOTA = Quota("matches", limit=20, seconds=60, refusal=TooManyMatches)
PRACTICE_QUOTA = Quota("practice", limit=120, seconds=60, refusal=TooManyMatches)
COMPUTER_TURN_SECONDS = 60


_random = SystemRandom()


def create(*, user_id: int, options: Options, now: Moment) -> str:
    QUOTA.spend(user_id)
    with holding(user_id):
        host = clear_to_sit(user_id, now, options)
        options = replace(options, private=options.private or is_kept_in(host))
        return _open(_hosted_by(host, options, now), now)


def join(*, code: str, user_id: int, now: Moment) -> None:
    QUOTA.spend(user_id)
    user = User.objects.get(pk=user_id)
    access.check_may_join(access.match_at(code, Viewer.of(user)), user)
    change(code, now)  # A match that has lapsed stays lapsed, though the join is refused.
    _join(code, user_id, now)


def pair(
    *, user_id: int, now: Moment, board: Board | None = None, sets_computer_aside: bool = False
) -> str:
    """Sit down with the present host who is nearest in points, or else open a match.

    A client that names no board knows only the standard one, and no salvo.
    """
    QUOTA.spend(user_id)
    check_not_kept_in(player := User.objects.get(pk=user_id))
    with transaction.atomic():
        Door.objects.select_for_update().get_or_create(pk=1)
        if sets_computer_aside:
            set_computer_aside(user_id=user_id, now=now)
        for code in pairing.open_to(player, board, now):
            with suppress(MatchOver, SeatTaken):
                _join(code, user_id, now)
                return code
        with holding(user_id):
            own = current_match(user_id, now)
            wanted = Options(origin=Origin.PAIRING, board=board or Board.STANDARD)
            if own and own.battle.status is Status.WAITING and _is_like(own.battle.options, wanted):
                # Asking again is a sign of life, like opening.
                Match.objects.filter(pk=own.id).update(created_at=now.wall)
                return own.code
            return _open(_hosted_by(clear_to_sit(user_id, now, wanted), wanted, now), now)


def seat_pair(
    *,
    host_id: int,
    guest_id: int | None,
    options: Options,
    now: Moment,
    asked_by: int | None = None,
    first: Side | None = None,
    after: Table | None = None,
) -> str:
    """Open a match with both seats taken. No guest is the computer of the match `after`.

    Why a player cannot sit is told only to that player, if they are the one who asked.
    """
    with holding(host_id, guest_id):
        users = {}
        for user_id in filter(None, (host_id, guest_id)):
            try:
                users[user_id] = clear_to_sit(user_id, now, options, keeps_search=guest_id is None)
            except Refusal:
                if user_id == asked_by:
                    raise
                raise OpponentUnavailable from None
        battle = _hosted_by(users[host_id], options, now)
        battle = battle if first is None else replace(battle, first=first)
        guest = newcomer(users[guest_id], now) if guest_id else _computer(options, now)
        has_bot = not are_rivals(users[host_id].bot_of, guest.bot_of)
        if has_bot or (guest.is_temporary and not options.private):
            battle = replace(battle, options=replace(battle.options, casual=True))
        battle = _with_guest(battle, guest, users[guest_id or host_id].points, now)
        return _open(battle, now, computer=after.computer if after else None, after=after)


def challenge_computer(
    *,
    user_id: int,
    level: Level,
    mode: Mode,
    now: Moment,
    board: Board,
    pause: bool = True,
    fires: bool = True,
) -> str:
    """Target practice takes the place of a match with the computer, as programs crash."""
    (QUOTA if pause else PRACTICE_QUOTA).spend(user_id)
    options = Options(
        mode,
        COMPUTER_TURN_SECONDS,
        casual=True,
        origin=Origin.COMPUTER,
        board=board,
        no_pause=not pause,
        is_target_practice=not fires,
    )
    with holding(user_id):
        if not fires:
            set_computer_aside(user_id=user_id, now=now)
        user = clear_to_sit(user_id, now, options, keeps_search=True)
        battle = seating.join(_hosted_by(user, options, now), _computer(options, now), user.points)
        return _open(battle, now, computer=level)


def rematch(*, code: str, user_id: int | None, now: Moment) -> Result:
    """Offer a rematch, or accept the one on offer. A match has at most one."""
    with holding(*(player.user_id for player in table.read(code).battle.players)):
        lock(code)
        old = table.read(code)
        side = old.battle.seat_of(user_id)
        if old.rematch_code:
            return change(code, now)
        if not seating.agrees_to_rematch(old.battle, side):
            access.check_not_kept_apart(old.battle)
            return change(code, now, lambda t: seating.offer_rematch(t.battle, side, now.play))
        Match.objects.filter(pk=old.id).update(
            rematch_code=_open_rematch(old, side, now),
            rematch_offered_by=None,
            due_ms=None,
            version=F("version") + 1,
        )
        return announce(table.read(code), now)


def _join(code: str, user_id: int, now: Moment) -> None:
    with holding(user_id, table.read(code).battle.players[Side.HOST].user_id):
        battle = table.read(code).battle
        if battle.side_of(user_id) is not None and battle.status is not Status.OVER:
            return
        user = clear_to_sit(user_id, now, battle.options)
        lock(code)
        visits = presence.current(now).filter(place=group_of(code))
        present = set(visits.values_list("user_id", flat=True))

        def sit(at_table: Table) -> Battle:
            joined = _with_guest(at_table.battle, newcomer(user, now), user.points, now)
            return roll_call(joined, present, now.play)

        change(code, now, sit)


def _with_guest(battle: Battle, guest: Player, points: int, now: Moment) -> Battle:
    joined = seating.join(battle, guest, points, is_capped(battle.players[Side.HOST], guest, now))
    access.check_not_kept_apart(joined)
    return joined


def _is_like(options: Options, other: Options) -> bool:
    return (options.origin, options.board) == (other.origin, other.board)


def _open_rematch(old: Table, accepted_by: Side, now: Moment) -> str:
    host_id, guest_id = (player.user_id for player in old.battle.players)
    asked_by = old.battle.players[accepted_by].user_id
    assert host_id is not None
    assert asked_by is not None
    QUOTA.spend(asked_by)
    return seat_pair(
        host_id=host_id,
        guest_id=guest_id,
        options=seating.rematch_options(old.battle.options),
        now=now,
        asked_by=asked_by,
        first=old.battle.first.other,
        after=old,
    )


def _hosted_by(host: User, options: Options, now: Moment) -> Battle:
    battle = Battle(options, (newcomer(host, now),), first=_random.choice(SIDES))
    return replace(battle, options=replace(options, casual=battle.is_casual))


def _computer(options: Options, now: Moment) -> Player:
    return replace(seating.newcomer(None, now.play), fleet=random_fleet(_random, options.board))


def _open(
    battle: Battle, now: Moment, *, computer: Level | None = None, after: Table | None = None
) -> str:
    users = [player.user_id for player in battle.players if player.user_id]
    memberships = access.names_in_class(users, is_full=battle.status is not Status.WAITING)
    [code] = open_all(
        [Opening(battle, computer, after, memberships=memberships)],
        now,
        event_code="",
        chat_limit=Chat.FREE,
    )
    return code
