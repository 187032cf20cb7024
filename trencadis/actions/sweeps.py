"""What is done to games that nobody is asking about. All of it is safe to repeat."""

from core import sweeping
from core.clock import Moment
from trencadis.actions import play, visits
from trencadis.models import Puzzle


def sweep(*, now: Moment) -> None:
    visits.expire(now=now)
    due = Puzzle.objects.due(now.play).values_list("code", flat=True)
    sweeping.each(due, lambda code: play.sync(code=code, now=now, in_contact=False))


def close_untouched(*, now: Moment) -> None:
    untouched = Puzzle.objects.untouched(now.play).values_list("code", flat=True)
    sweeping.each(untouched, lambda code: play.close(code=code, now=now, in_contact=False))
