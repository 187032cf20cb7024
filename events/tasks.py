from celery import shared_task
from django.utils import timezone

from events.actions import running
from sockets import clock, patience


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        running.advance_all(now=now)


@shared_task
@patience.having(patience.LONG)
def clear_unused() -> None:
    if now := clock.observe(timezone.now()):
        running.clear_unused(now=now)
