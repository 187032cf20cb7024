from celery import shared_task
from django.utils import timezone

from core import clock, timeouts
from events.actions import running


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        running.advance_all(now=now)


@shared_task
@timeouts.using(timeouts.LONG)
def clear_unused() -> None:
    if now := clock.observe(timezone.now()):
        running.clear_unused(now=now)
