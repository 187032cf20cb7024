"""Play time: a clock that stands still while no server is alive.

Every deadline is stored in play time, which is the wall clock less all downtime. Counting a gap
is therefore one `UPDATE` of one row, and it moves every deadline on at once.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import BigIntegerField, Case, F, Value, When
from django.utils import timezone

from sockets.models import Uptime

PULSE_SECONDS = 1
FRESH_MS = 2_000
"""How long a pulse vouches for the downtime that it read."""
GAP_MS = 3_000
"""A longer silence from all servers is downtime."""


@dataclass(frozen=True, slots=True)
class Moment:
    wall: datetime
    """For what people read and for what runs on regardless: history, sanctions, the date."""
    play: int
    """Milliseconds of play time, for deadlines and the rules."""

    def after(self, seconds: float) -> "Moment":
        return Moment(self.wall + timedelta(seconds=seconds), self.play + round(seconds * 1000))


_last_pulse = Uptime(alive_at=0)


def now() -> Moment:
    """The time as a server sees it. Any gap is counted before the caller can apply a deadline."""
    wall = timezone.now()
    known = _last_pulse
    if _milliseconds(wall) - known.alive_at > FRESH_MS:
        return pulse(wall)
    return Moment(wall, _milliseconds(wall) - known.downtime)


def pulse(wall: datetime) -> Moment:
    """Note that this server is alive. Of several that wake together, one counts the gap."""
    global _last_pulse
    at = _milliseconds(wall)
    gap = Case(
        When(alive_at__lt=at - GAP_MS, then=Value(at) - F("alive_at")),
        default=0,
        output_field=BigIntegerField(),
    )
    Uptime.objects.filter(alive_at__lt=at).update(alive_at=at, downtime=F("downtime") + gap)
    uptime, _ = Uptime.objects.get_or_create(pk=1, defaults={"alive_at": at})
    _last_pulse = uptime
    return Moment(wall, at - uptime.downtime)


def observe(wall: datetime) -> Moment | None:
    """The time as a sweep sees it: none while no server is alive, since nobody can play."""
    uptime = Uptime.objects.first()
    if uptime is None or _milliseconds(wall) - uptime.alive_at > FRESH_MS:
        return None
    return Moment(wall, _milliseconds(wall) - uptime.downtime)


def note_sweep(wall: datetime) -> None:
    Uptime.objects.update(swept_at=_milliseconds(wall))


def seconds_since_sweep(wall: datetime) -> float | None:
    swept_at = Uptime.objects.values_list("swept_at", flat=True).first()
    return None if swept_at is None else (_milliseconds(wall) - swept_at) / 1000


def _milliseconds(wall: datetime) -> int:
    return round(wall.timestamp() * 1000)
