from celery import shared_task
from django.utils import timezone

from core import clock, timeouts
from matches.actions import sweeps, visits


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        visits.expire(now=now)
        sweeps.apply_due_deadlines(now=now)
        clock.note_sweep(timezone.now())


@shared_task
@timeouts.using(timeouts.LONG)
def clear_cancelled() -> None:
    sweeps.clear_cancelled(at=timezone.now())
