from celery import shared_task
from django.utils import timezone

from sockets import clock
from trencadis.actions import sweeps


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        sweeps.apply_due_deadlines(now=now)


@shared_task
def close_untouched() -> None:
    if now := clock.observe(timezone.now()):
        sweeps.close_untouched(now=now)
