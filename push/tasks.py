from celery import shared_task
from django.utils import timezone

from push.actions import sweeps
from sockets import clock


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        sweeps.send_due(now=now)
