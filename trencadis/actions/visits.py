"""Who is at a game. Its clock runs only while the device that plays it is there."""

from uuid import UUID

from django.db import transaction

from core import sweeping
from core.clock import Moment
from core.refusal import NotFound
from sockets import presence
from sockets.presence import Visitor
from trencadis.actions import play
from trencadis.actions.change import Result, group_of
from trencadis.models import PLACE, Puzzle

GAMES_AN_EXPIRY = 250
TRIFLE_MS = 500
"""So little is not given back to a player who is still there."""


@transaction.atomic
def arrive(*, code: str, visitor: Visitor, now: Moment) -> Result:
    if not _locked(code):
        raise NotFound
    play.sync(code=code, now=now, in_contact=False)  # A game that nobody was at has paused.
    presence.arrive(visitor, now)
    _call_roll(code, now)
    return play.show(code=code, now=now, device=visitor.device)


@transaction.atomic
def depart(*, code: str, visitor: Visitor, now: Moment, silent_since: int | None = None) -> None:
    if _locked(code):
        _call_roll(code, now, visitor.id, now.play if silent_since is None else silent_since)
    else:
        presence.forget(visitor.place)


def expire(*, now: Moment) -> None:
    """End the visits whose lease has run out, and give time back to whoever was let down."""

    @transaction.atomic
    def settle(code: str) -> None:
        if _locked(code, skip_locked=True):
            _call_roll(code, now)
        elif not Puzzle.objects.filter(code=code).exists():
            presence.forget(group_of(code))

    sweeping.each(presence.unsettled(PLACE, now, most=GAMES_AN_EXPIRY), settle)


def _locked(code: str, *, skip_locked: bool = False) -> bool:
    rows = Puzzle.objects.select_for_update(no_key=True, skip_locked=skip_locked)
    return bool(rows.filter(code=code).values_list("pk"))


def _call_roll(
    code: str, now: Moment, leaving: UUID | None = None, left_at: int | None = None
) -> None:
    with presence.roll_call([group_of(code)], now, leaving=[leaving]) as rolls:
        [roll] = rolls.values()
        running = Puzzle.objects.filter(code=code, needs_contact=True)
        for holder, last_command_at in running.values_list("device", "contact_ms"):
            is_here = any(visitor.device == holder for visitor in roll.present)
            lost = [at for visitor, at in roll.let_down.items() if visitor.device == holder]
            if left_at is not None and not is_here:
                lost.append(left_at)
            stopped_at = max(min(lost, default=now.play), last_command_at)
            if not lost or (is_here and now.play - stopped_at < TRIFLE_MS):
                return
            running.update(contact_ms=stopped_at)
            result = play.step_away(code=code, now=Moment(now.wall, stopped_at))
            if is_here and not result.game.is_over:
                play.resume(code=code, now=now, device=holder)
