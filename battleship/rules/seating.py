"""Before the first shot and after the last: sitting down, placing, starting, leaving, rematch."""

from collections.abc import Sequence
from dataclasses import replace

from battleship.rules.battle import Battle, Cause, Ending, Player, Side, Status
from battleship.rules.fleet import Ship, fleet_of
from battleship.rules.options import Options, Origin
from battleship.rules.refusals import (
    AccountRequired,
    AlreadyStarted,
    BotsOnly,
    EventRematch,
    EventSeat,
    FleetsNotPlaced,
    MatchOver,
    NoGuest,
    NoRematch,
    NotTheHost,
    OutOfRange,
    PeopleOnly,
    SeatTaken,
    TooSoonToFreeSeat,
)

LAST_CALL_MS = 30_000
"""What a host has left to place, at least, from when the guest is ready."""


def newcomer(
    user_id: int | None, now: int, *, is_temporary: bool = False, bot_of: int | None = None
) -> Player:
    return Player(
        user_id,
        unplaced_since=now,
        presence_since=now,
        connected=user_id is None,
        is_temporary=is_temporary,
        bot_of=bot_of,
    )


def check_open(battle: Battle, *, to_temporary: bool) -> None:
    if battle.status is Status.OVER:
        raise MatchOver
    if battle.status is not Status.WAITING:
        raise SeatTaken
    if to_temporary and not (battle.options.private or battle.is_casual):
        raise AccountRequired


def join(battle: Battle, guest: Player, points: int, capped: bool = False) -> Battle:
    check_open(battle, to_temporary=guest.is_temporary)
    _check_same_kind(battle, guest)
    options = battle.options
    if not options.admits(points):
        raise OutOfRange(low=options.min_points, high=options.max_points, points=points)
    host = replace(battle.players[Side.HOST], unplaced_since=guest.unplaced_since)
    return replace(battle, players=(host, guest), capped=capped and not options.casual)


def place(battle: Battle, side: Side, ships: Sequence[Ship], now: int) -> Battle:
    """Place all the ships, or none in order to rearrange them."""
    _check_not_started(battle)
    player = battle.players[side]
    if not ships:
        since = now if player.fleet and is_at_will(battle) else player.unplaced_since
        return battle.with_player(side, replace(player, fleet=(), unplaced_since=since))
    if side is Side.GUEST and not player.fleet and is_at_will(battle):
        battle = with_time_to_place(battle, Side.HOST, LAST_CALL_MS, now)
    battle = battle.with_player(side, replace(player, fleet=fleet_of(ships, battle.options.board)))
    return begun_if_ready(battle, now)


def begun_if_ready(battle: Battle, now: int) -> Battle:
    """Where nobody presses Start, a match begins once both have placed and neither is away."""
    is_ready = battle.status is Status.PLACING and battle.both_placed
    waits = any(player.has_left for player in battle.players) and is_at_will(battle)
    if not is_ready or battle.options.has_real_host or waits:
        return battle
    return _begin(battle, now)


def with_time_to_place(battle: Battle, side: Side, at_least_ms: int, now: int) -> Battle:
    player = battle.players[side]
    if player.fleet:
        return battle
    since = max(player.unplaced_since, now + at_least_ms - battle.pace.placing_ms)
    return battle.with_player(side, replace(player, unplaced_since=since))


def host_must_place_by(battle: Battle) -> int | None:
    """Only while a person who is ready waits for it. One who sent a link may be busy sending it."""
    if battle.status is not Status.PLACING or not is_at_will(battle):
        return None
    host, guest = battle.players
    if host.fleet or guest.is_computer or not guest.fleet:
        return None
    if battle.options.private and not host.connected:
        return None
    return host.unplaced_since + battle.pace.placing_ms


def can_start(battle: Battle, side: Side | None) -> bool:
    return side is Side.HOST and battle.status is Status.PLACING and battle.both_placed


def start(battle: Battle, side: Side, now: int) -> Battle:
    _check_host_with_guest(battle, side)
    if not battle.both_placed:
        raise FleetsNotPlaced
    return _begin(battle, now)


def seat_freeable_at(battle: Battle) -> int | None:
    if battle.status is not Status.PLACING or not is_at_will(battle):
        return None
    guest = battle.players[Side.GUEST]
    if not guest.fleet:
        return guest.unplaced_since + battle.pace.placing_ms
    return guest.presence_since + battle.pace.placing_ms if guest.has_left else None


def can_free_seat(battle: Battle, side: Side | None, now: int) -> bool:
    at = seat_freeable_at(battle)
    return side is Side.HOST and at is not None and at <= now


def free_seat(battle: Battle, side: Side, now: int) -> Battle:
    if battle.options.is_in_event:
        raise EventSeat
    _check_host_with_guest(battle, side)
    if not can_free_seat(battle, side, now):
        raise TooSoonToFreeSeat
    return withdraw(battle, Side.GUEST, Cause.AWAY)


def withdraw(battle: Battle, side: Side, cause: Cause = Cause.CHOICE) -> Battle:
    """Give the match up. Before the start this is leaving, except in an event."""
    if battle.status is Status.OVER:
        raise MatchOver
    if battle.status is Status.PLAYING or battle.options.is_in_event:
        return battle.ended(Ending.WITHDRAWAL, side.other, cause)
    if side is Side.HOST or battle.options.origin in (Origin.REMATCH, Origin.CHALLENGE):
        return battle.ended(Ending.CANCELLED, cause=cause)
    return replace(battle, players=battle.players[:1], capped=False)


def stop(battle: Battle) -> Battle:
    if battle.status is Status.OVER:
        raise MatchOver
    return battle.ended(Ending.CANCELLED, cause=Cause.MODERATOR)


def set_aside(battle: Battle) -> Battle:
    """A match against the computer makes way for one against a person, and nobody loses it."""
    return battle if battle.outcome else battle.ended(Ending.CANCELLED, cause=Cause.CHOICE)


def can_rematch(battle: Battle) -> bool:
    return battle.outcome is not None and battle.outcome.ending is not Ending.CANCELLED


def agrees_to_rematch(battle: Battle, side: Side) -> bool:
    """Whether `side` asking for a rematch settles it."""
    if battle.options.is_in_event:
        raise EventRematch
    if not can_rematch(battle):
        raise NoRematch
    return battle.rematch_offered_by is side.other or battle.players[side.other].is_computer


def offer_rematch(battle: Battle, side: Side, now: int) -> Battle:
    if battle.rematch_offered_by is side:
        return battle
    return replace(battle, rematch_offered_by=side, rematch_offered_at=now)


def offer_lapses_at(battle: Battle) -> int | None:
    if battle.rematch_offered_by is None:
        return None
    maker, unanswered = battle.players[battle.rematch_offered_by], battle.rematch_offered_at
    unanswered += battle.pace.offer_ms
    return (
        min(unanswered, maker.presence_since + battle.pace.reload_ms)
        if maker.has_left
        else unanswered
    )


def rematch_options(options: Options) -> Options:
    return Options(
        mode=options.mode,
        turn_seconds=options.turn_seconds,
        casual=options.casual,
        private=options.private,
        origin=Origin.REMATCH,
        board=options.board,
        no_pause=options.no_pause,
        is_target_practice=options.is_target_practice,
    )


def is_at_will(battle: Battle) -> bool:
    """The players get ready in their own time. Events and slow matches have one fixed deadline."""
    return not (battle.options.is_in_event or battle.options.is_slow)


def _begin(battle: Battle, now: int) -> Battle:
    shots = battle.options.shots_a_turn(is_opening=True)
    turn = battle.given_the_turn(battle.first)
    return replace(battle, started_at=now, turn=turn, turn_began_at=now, shots_left=shots)


def _check_same_kind(battle: Battle, guest: Player) -> None:
    """Where the host has asked the public for points or a quick match, and not for just anybody."""
    options, host = battle.options, battle.players[Side.HOST]
    is_public_and_rated = options.origin is Origin.FORM and not (options.private or options.casual)
    if (
        guest.bot_of
        and not host.bot_of
        and (options.origin is Origin.PAIRING or is_public_and_rated)
    ):
        raise PeopleOnly
    if host.bot_of and not guest.bot_of and options.origin is Origin.PAIRING:
        raise BotsOnly


def _check_not_started(battle: Battle) -> None:
    if battle.status is Status.OVER:
        raise MatchOver
    if battle.status is Status.PLAYING:
        raise AlreadyStarted


def _check_host_with_guest(battle: Battle, side: Side) -> None:
    _check_not_started(battle)
    if side is not Side.HOST:
        raise NotTheHost
    if battle.status is Status.WAITING:
        raise NoGuest
