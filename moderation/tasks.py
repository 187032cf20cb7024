from celery import shared_task
from django.utils import timezone

from core import clock, timeouts
from moderation.actions import departure, follow_ups


@shared_task
@timeouts.using(timeouts.LONG)
def erase_unseen_guests() -> None:
    if now := clock.observe(timezone.now()):
        departure.erase_unseen_guests(now=now)


@shared_task
@timeouts.using(timeouts.LONG)
def finish_follow_ups() -> None:
    if now := clock.observe(timezone.now()):
        follow_ups.finish_overdue(now=now)
