from celery import shared_task
from django.utils import timezone

from moderation.actions import departure, follow_ups
from sockets import clock, patience


@shared_task
@patience.having(patience.LONG)
def erase_unseen_guests() -> None:
    if now := clock.observe(timezone.now()):
        departure.erase_unseen_guests(now=now)


@shared_task
@patience.having(patience.LONG)
def finish_follow_ups() -> None:
    if now := clock.observe(timezone.now()):
        follow_ups.finish_overdue(now=now)
