from celery import shared_task
from django.utils import timezone

from challenges import actions
from sockets import clock, patience


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        actions.sweep(now=now)


@shared_task
@patience.having(patience.LONG)
def clear_closed() -> None:
    if now := clock.observe(timezone.now()):
        actions.clear_closed(now=now)
