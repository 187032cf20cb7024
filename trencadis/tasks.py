from celery import shared_task
from django.utils import timezone

from core import clock, timeouts
from trencadis.actions import sweeps, visits


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        visits.expire(now=now)
        sweeps.apply_due_deadlines(now=now)


@shared_task
@timeouts.using(timeouts.LONG)
def close_untouched() -> None:
    if now := clock.observe(timezone.now()):
        sweeps.close_untouched(now=now)
