from celery import shared_task
from django.utils import timezone

from core import clock
from push.actions import sweeps


@shared_task
def sweep() -> None:
    if now := clock.observe(timezone.now()):
        sweeps.send_due(now=now)
