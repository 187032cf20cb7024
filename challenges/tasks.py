from celery import shared_task
from django.utils import timezone

from challenges import actions
from core import clock, timeouts


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        actions.sweep(now=now)


@shared_task
@timeouts.using(timeouts.LONG)
def clear_closed() -> None:
    if now := clock.observe(timezone.now()):
        actions.clear_closed(now=now)
