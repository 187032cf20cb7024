from celery import shared_task
from django.utils import timezone

from battleship.actions import sweeps, visits
from sockets import clock, patience


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        visits.expire(now=now)
        sweeps.apply_due_deadlines(now=now)
        clock.note_sweep(timezone.now())


@shared_task
@patience.having(patience.LONG)
def clear_cancelled() -> None:
    sweeps.clear_cancelled(at=timezone.now())
