"""Every way to a seat. All hold the locks of the players concerned, and pass `_clear_to_sit`."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from random import SystemRandom

from django.db import transaction
from django.db.models import F, Q

from accounts.access import check_not_banned
from accounts.models import Block, LedgerRow, Sanction, User
from accounts.refusals import SignedOut
from battleship import pairing, table
from battleship.actions.change import (
    Result,
    announce,
    change,
    lock,
)
from battleship.actions.opening import Opening, open_all
from battleship.bulletin import group_of
from battleship.computer.levels import Level
from battleship.models import Door, Match, Search, Seat, SeatLock
from battleship.refusals import (
    AlreadyInAMatch,
    KeptApart,
    OpponentUnavailable,
    TooManyMatches,
    TooManySlowMatches,
)
from battleship.rules import seating
from battleship.rules.battle import SIDES, Battle, Cause, Player, Side, Status, are_rivals
from battleship.rules.board import Board
from battleship.rules.fleet import random_fleet
from battleship.rules.options import Mode, Options, Origin
from battleship.rules.presence import roll_call
from battleship.rules.refusals import MatchOver, NotAPlayer, SeatTaken
from battleship.table import Table
from sockets import presence
from sockets.clock import Moment
from sockets.limits import Quota
from sockets.refusal import Refusal

QUOTA = Quota("matches", limit=20, seconds=60, refusal=TooManyMatches)
PRACTICE_QUOTA = Quota("practice", limit=120, seconds=60, refusal=TooManyMatches)
RATED_MATCHES_A_PAIR_A_DAY = 10
COMPUTER_TURN_SECONDS = 60
MOST_SLOW_MATCHES = 20

_TO_SIT = ("points", "temporary", "is_bot", "owner")
_random = SystemRandom()


def create(*, user_id: int, options: Options, now: Moment) -> str:
    QUOTA.spend(user_id)
    with holding(user_id):
        return _open(_hosted_by(_clear_to_sit(user_id, now, options), options, now), now)


def join(*, code: str, user_id: int, now: Moment) -> None:
    QUOTA.spend(user_id)
    change(code, now)  # A match that has lapsed stays lapsed, though the join is refused.
    _join(code, user_id, now)


def pair(
    *, user_id: int, now: Moment, board: Board | None = None, sets_computer_aside: bool = False
) -> str:
    """Sit down with the present host who is nearest in points, or else open a match.

    A client that names no board knows only the standard one, and no salvo.
    """
    QUOTA.spend(user_id)
    with transaction.atomic():
        Door.objects.select_for_update().get_or_create(pk=1)
        if sets_computer_aside:
            set_computer_aside(user_id=user_id, now=now)
        for code in pairing.open_to(User.objects.get(pk=user_id), board, now):
            with suppress(MatchOver, SeatTaken):
                _join(code, user_id, now)
                return code
        with holding(user_id):
            own = _current_match(user_id, now)
            wanted = Options(origin=Origin.PAIRING, board=board or Board.STANDARD)
            if own and own.battle.status is Status.WAITING and _is_like(own.battle.options, wanted):
                # Asking again is a sign of life, like opening.
                Match.objects.filter(pk=own.id).update(created_at=now.wall)
                return own.code
            return _open(_hosted_by(_clear_to_sit(user_id, now, wanted), wanted, now), now)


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
                users[user_id] = _clear_to_sit(user_id, now, options, keeps_search=guest_id is None)
            except Refusal:
                if user_id == asked_by:
                    raise
                raise OpponentUnavailable from None
        battle = _hosted_by(users[host_id], options, now)
        battle = battle if first is None else replace(battle, first=first)
        guest = _newcomer(users[guest_id], now) if guest_id else _computer(options, now)
        has_bot = not are_rivals(users[host_id].bot_of, guest.bot_of)
        if has_bot or (guest.is_temporary and not options.private):
            battle = replace(battle, options=replace(battle.options, casual=True))
        battle = _with_guest(battle, guest, users[guest_id or host_id].points, now)
        return _open(battle, now, computer=after.computer if after else None, after=after)


@dataclass(frozen=True, slots=True)
class Booking:
    """Two whom an event has paired. The first fires first."""

    players: tuple[User, User]
    aliases: tuple[str, str]


@contextmanager
def free_to_sit(*, user_ids: Collection[int], now: Moment) -> Iterator[dict[int, User]]:
    """Those of them whom `seat_round` may seat within the block: in no match against a person."""
    with holding(*user_ids):
        seated = Seat.objects.filter(active=True, slow=False, user__in=user_ids, match__computer="")
        users = User.objects.filter(pk__in=user_ids, is_active=True).exclude(
            Q(pk__in=seated.exclude(match__status=Status.WAITING).values("user"))
            | Q(pk__in=Sanction.objects.bans(now.wall).values("user"))
        )
        yield users.only(*_TO_SIT, "username").in_bulk()


def seat_round(
    *,
    bookings: Sequence[Booking],
    options: Options,
    ends_by: int,
    event_code: str,
    chat_limit: str,
    now: Moment,
) -> list[str]:
    """`seat_pair` for many at once. Who is kept apart is for the event to say."""
    ids = [user.pk for booking in bookings for user in booking.players]
    seated = Seat.objects.filter(active=True, slow=False, user__in=ids)
    for user_id in seated.values_list("user", flat=True):
        set_computer_aside(user_id=user_id, now=now)
        _clear_to_sit(user_id, now, options)
    Search.objects.filter(user__in=ids).delete()
    openings = []
    for booking in bookings:
        host, guest = (_newcomer(user, now) for user in booking.players)
        battle = Battle(options, (host, guest), first=Side.HOST, ends_by=ends_by)
        battle = replace(battle, options=replace(options, casual=battle.is_casual))
        battle = replace(battle, capped=not battle.is_casual and _is_capped(host, guest, now))
        openings.append(Opening(battle, aliases=booking.aliases))
    return open_all(openings, now, event_code=event_code, chat_limit=chat_limit)


def challenge_computer(
    *,
    user_id: int,
    level: Level,
    mode: Mode,
    now: Moment,
    board: Board = Board.STANDARD,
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
        user = _clear_to_sit(user_id, now, options, keeps_search=True)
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
            _check_not_kept_apart(old.battle)
            return change(code, now, lambda t: seating.offer_rematch(t.battle, side, now.play))
        Match.objects.filter(pk=old.id).update(
            rematch_code=_open_rematch(old, side, now),
            rematch_offered_by=None,
            due_ms=None,
            version=F("version") + 1,
        )
        return announce(table.read(code), now)


def set_computer_aside(*, user_id: int, now: Moment) -> None:
    against_it = Match.objects.filter(seats__user=user_id, seats__active=True).exclude(computer="")
    for code in against_it.values_list("code", flat=True):
        change(code, now, lambda t: seating.set_aside(t.battle))


@contextmanager
def unseated(*, user_id: int, cause: Cause, now: Moment) -> Iterator[None]:
    """Take the user out of their matches, and keep them out of any other until the block ends."""
    with holding(user_id):
        own = Seat.objects.filter(user=user_id, active=True).order_by("match")
        codes = [code for code in own.values_list("match__code", flat=True) if lock(code)]
        # Each ending locks two users. All are taken at once, as that must be in order of id.
        players = User.objects.filter(
            pk__in=Seat.objects.filter(match__code__in=codes).values("user")
        )
        list(players.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        for code in codes:
            with suppress(MatchOver, NotAPlayer):
                change(
                    code,
                    now,
                    lambda t: seating.withdraw(t.battle, t.battle.seat_of(user_id), cause),
                )
        yield


@contextmanager
def holding(*user_ids: int | None) -> Iterator[None]:
    """In order of id, and before any match, so that no two seatings can deadlock."""
    with transaction.atomic():
        ids = sorted(set(filter(None, user_ids)))
        SeatLock.objects.bulk_create([SeatLock(pk) for pk in ids], ignore_conflicts=True)
        list(SeatLock.objects.select_for_update().filter(pk__in=ids).order_by("pk"))
        yield


def check_may_sit(*, user_id: int, options: Options, now: Moment) -> None:
    """For a seat that is only being asked for. It gives nothing up."""
    if options.is_slow:
        if Seat.objects.filter(user=user_id, active=True, slow=True).count() >= MOST_SLOW_MATCHES:
            raise TooManySlowMatches(limit=MOST_SLOW_MATCHES)
        return
    own = _current_match(user_id, now)
    if own and own.battle.status is not Status.WAITING and not own.computer:
        raise AlreadyInAMatch


def _clear_to_sit(
    user_id: int, now: Moment, options: Options, *, keeps_search: bool = False
) -> User:
    """The one check for taking a seat. A live one cancels an own match that nobody has joined."""
    check_not_banned(user_id, now.wall)
    user = User.objects.filter(pk=user_id, is_active=True).only(*_TO_SIT).first()
    if user is None:
        raise SignedOut
    if options.is_slow:
        check_may_sit(user_id=user_id, options=options, now=now)
        return user
    if not keeps_search:
        Search.objects.filter(user=user_id).delete()
    if own := _current_match(user_id, now):
        if own.battle.status is not Status.WAITING:
            raise AlreadyInAMatch
        with suppress(MatchOver):
            change(own.code, now, lambda t: seating.withdraw(t.battle, Side.HOST))
    return user


def _current_match(user_id: int, now: Moment) -> Table | None:
    live = Seat.objects.filter(user=user_id, active=True, slow=False)
    code = live.values_list("match__code").first()
    own = change(code[0], now).table if code else None
    return own if own and own.battle.status is not Status.OVER else None


def _join(code: str, user_id: int, now: Moment) -> None:
    with holding(user_id, table.read(code).battle.players[Side.HOST].user_id):
        battle = table.read(code).battle
        if battle.side_of(user_id) is not None and battle.status is not Status.OVER:
            return
        user = _clear_to_sit(user_id, now, battle.options)
        lock(code)
        visits = presence.current(now).filter(place=group_of(code))
        present = set(visits.values_list("user_id", flat=True))

        def sit(at_table: Table) -> Battle:
            joined = _with_guest(at_table.battle, _newcomer(user, now), user.points, now)
            return roll_call(joined, present, now.play)

        change(code, now, sit)


def _with_guest(battle: Battle, guest: Player, points: int, now: Moment) -> Battle:
    joined = seating.join(battle, guest, points, _is_capped(battle.players[Side.HOST], guest, now))
    _check_not_kept_apart(joined)
    return joined


def _is_capped(host: Player, guest: Player, now: Moment) -> bool:
    rated_today = LedgerRow.objects.filter(
        user=host.user_id,
        opponent=guest.user_id,
        kind=LedgerRow.Kind.RESULT,
        created_at__gt=now.wall - timedelta(days=1),
    )
    return rated_today.count() >= RATED_MATCHES_A_PAIR_A_DAY


def _check_not_kept_apart(battle: Battle) -> None:
    host, guest = (player.user_id for player in battle.players)
    if host is not None and guest in Block.objects.kept_from(host):
        raise KeptApart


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
    battle = Battle(options, (_newcomer(host, now),), first=_random.choice(SIDES))
    return replace(battle, options=replace(options, casual=battle.is_casual))


def _newcomer(user: User, now: Moment) -> Player:
    return seating.newcomer(user.pk, now.play, is_temporary=user.temporary, bot_of=user.bot_of)


def _computer(options: Options, now: Moment) -> Player:
    return replace(seating.newcomer(None, now.play), fleet=random_fleet(_random, options.board))


def _open(
    battle: Battle, now: Moment, *, computer: Level | None = None, after: Table | None = None
) -> str:
    [code] = open_all([Opening(battle, computer, after)], now)
    return code
