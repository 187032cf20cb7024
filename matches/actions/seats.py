"""Every way to a seat. All hold the locks of the players concerned, and pass `clear_to_sit`."""

from contextlib import suppress
from dataclasses import replace
from random import SystemRandom

from django.db import transaction

from accounts.access import Viewer, check_not_kept_in, is_kept_in
from accounts.models import Chat, User
from core.clock import Moment
from core.limits import Quota
from core.refusal import Refusal
from matches import access, pairing, refusals, table
from matches.actions import sitting
from matches.actions.change import Result, change, save
from matches.actions.opening import Opening, open_all
from matches.games import fitted, new_state
from matches.models import STORE, Door
from matches.rules import seating
from matches.rules.options import Options, Origin
from matches.rules.presence import roll_call
from matches.rules.refusals import MatchOver, SeatTaken
from matches.rules.state import SIDES, Player, Side, State, Status, are_rivals
from matches.table import Table
from sockets import presence

QUOTA = Quota("matches", limit=20, seconds=60, refusal=refusals.TooManyMatches)
PRACTICE_QUOTA = Quota("practice", limit=120, seconds=60, refusal=refusals.TooManyMatches)
COMPUTER_TURN_SECONDS = 60


_random = SystemRandom()


def create(*, user_id: int, options: Options, now: Moment) -> str:
    QUOTA.spend(user_id)
    with sitting.holding(user_id):
        host = sitting.clear_to_sit(user_id, now, options)
        options = replace(options, private=options.private or is_kept_in(host))
        return _open(_hosted_by(host, options, now), now)


def join(*, code: str, user_id: int, now: Moment) -> None:
    QUOTA.spend(user_id)
    user = User.objects.get(pk=user_id)
    access.check_may_join(access.match_at(code, Viewer.of(user)), user)
    change(code, now)  # A match that has lapsed stays lapsed, though the join is refused.
    _join(code, user_id, now)


def pair(*, user_id: int, now: Moment, game: str, board: str | None) -> str:
    """Sit down with the present host who is nearest in points, or else open a match.

    A client that names no board knows only the usual one, and not the game's `slow_mode`.
    """
    QUOTA.spend(user_id)
    check_not_kept_in(player := User.objects.get(pk=user_id))
    with transaction.atomic():
        Door.objects.select_for_update().get_or_create(pk=1)
        if code := join_nearest(player=player, game=game, board=board, now=now):
            return code
        with sitting.holding(user_id):
            own = sitting.current_match(user_id, now)
            wanted = fitted(Options(origin=Origin.PAIRING, game=game, board=board or ""))
            if own and own.state.status is Status.WAITING and _is_like(own.state.options, wanted):
                # Asking again is a sign of life, like opening.
                STORE.amend(own.code, created_at=now.wall)
                return own.code
            return _open(_hosted_by(sitting.clear_to_sit(user_id, now, wanted), wanted, now), now)


def join_nearest(*, player: User, game: str, board: str | None, now: Moment) -> str | None:
    """None if nobody is waiting."""
    for code in pairing.open_to(player, game, board, now):
        with suppress(MatchOver, SeatTaken):
            _join(code, player.pk, now)
            return code
    return None


def seat_pair(
    *,
    host_id: int,
    joiner_id: int | None,
    options: Options,
    now: Moment,
    asked_by: int | None = None,
    first: Side | None = None,
    after: Table | None = None,
) -> str:
    """Open a match with both seats taken. No joiner is the computer of the match `after`.

    Why a player cannot sit is told only to that player, if they are the one who asked.
    """
    with sitting.holding(host_id, joiner_id):
        users = {}
        for user_id in filter(None, (host_id, joiner_id)):
            try:
                users[user_id] = sitting.clear_to_sit(
                    user_id, now, options, against_computer=joiner_id is None
                )
            except Refusal:
                if user_id == asked_by:
                    raise
                raise refusals.OpponentUnavailable from None
        state = _hosted_by(users[host_id], options, now)
        state = state if first is None else replace(state, first=first)
        joiner = sitting.newcomer(users[joiner_id], now) if joiner_id else _computer(state, now)
        has_bot = not are_rivals(users[host_id].bot_of, joiner.bot_of)
        if has_bot or (joiner.is_temporary and not options.private):
            state = replace(state, options=replace(state.options, casual=True))
        state = _with_joiner(state, joiner, users[joiner_id or host_id].points, now)
        return _open(state, now, computer=after.computer if after else "", after=after)


def challenge_computer(*, user_id: int, level: str, options: Options, now: Moment) -> str:
    """A captain takes the place of another match with the computer, and so does target practice."""
    (PRACTICE_QUOTA if options.no_pause else QUOTA).spend(user_id)
    options = replace(
        options, turn_seconds=COMPUTER_TURN_SECONDS, casual=True, origin=Origin.COMPUTER
    )
    with sitting.holding(user_id):
        if options.is_target_practice or options.captain:
            sitting.set_computer_aside(user_id=user_id, now=now)
        user = sitting.clear_to_sit(user_id, now, options, against_computer=True)
        state = _hosted_by(user, options, now)
        return _open(seating.join(state, _computer(state, now), user.points), now, computer=level)


def rematch(*, code: str, user_id: int | None, now: Moment) -> Result:
    """Offer a rematch, or accept the one on offer. A match has at most one."""
    with sitting.holding(*(player.user_id for player in table.read(code).state.players)):
        STORE.lock(code)
        old = table.read(code)
        side = old.state.seat_of(user_id)
        if old.rematch_code:
            return change(code, now)
        if not seating.agrees_to_rematch(old.state, side):
            access.check_not_kept_apart(old.state)
            return change(code, now, lambda t: seating.offer_rematch(t.state, side, now.play))
        settled = replace(old.state, rematch_offered_by=None)
        STORE.amend(code, rematch_code=_open_rematch(old, side, now))
        return save(table.read(code), settled, now) or change(code, now)


def _join(code: str, user_id: int, now: Moment) -> None:
    with sitting.holding(user_id, table.read(code).state.players[Side.HOST].user_id):
        state = table.read(code).state
        if state.side_of(user_id) is not None and state.status is not Status.OVER:
            return
        user = sitting.clear_to_sit(user_id, now, state.options)
        STORE.lock(code)
        visits = presence.current(now).filter(place=STORE.group_of(code))
        present = set(visits.values_list("user_id", flat=True))

        def sit(at_table: Table) -> State:
            joined = _with_joiner(at_table.state, sitting.newcomer(user, now), user.points, now)
            return roll_call(joined, present, now.play)

        change(code, now, sit)


def _with_joiner(state: State, joiner: Player, points: int, now: Moment) -> State:
    joined = seating.join(
        state, joiner, points, sitting.is_capped(state.players[Side.HOST], joiner, now)
    )
    access.check_not_kept_apart(joined)
    return joined


def _is_like(options: Options, other: Options) -> bool:
    return (options.origin, options.game, options.board) == (other.origin, other.game, other.board)


def _open_rematch(old: Table, accepted_by: Side, now: Moment) -> str:
    host_id, joiner_id = (player.user_id for player in old.state.players)
    asked_by = old.state.players[accepted_by].user_id
    assert host_id is not None
    assert asked_by is not None
    QUOTA.spend(asked_by)
    return seat_pair(
        host_id=host_id,
        joiner_id=joiner_id,
        options=seating.rematch_options(old.state.options),
        now=now,
        asked_by=asked_by,
        first=old.state.first.other,
        after=old,
    )


def _hosted_by(host: User, options: Options, now: Moment) -> State:
    state = new_state(options, [sitting.newcomer(host, now)], first=_random.choice(SIDES))
    return replace(state, options=replace(options, casual=state.is_casual))


def _computer(state: State, now: Moment) -> Player:
    return replace(seating.newcomer(None, now.play), setup=state.drawn_setup(_random))


def _open(state: State, now: Moment, *, computer: str = "", after: Table | None = None) -> str:
    users = [player.user_id for player in state.players if player.user_id]
    memberships = access.names_in_class(users, is_full=state.status is not Status.WAITING)
    [code] = open_all(
        [
            Opening(
                seating.begun_if_ready(state, now.play), computer, after, memberships=memberships
            )
        ],
        now,
        event_code="",
        chat_limit=Chat.FREE,
    )
    return code
