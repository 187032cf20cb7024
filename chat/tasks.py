from celery import shared_task
from django.utils import timezone

from chat import actions
from core import timeouts


@shared_task
@timeouts.using(timeouts.LONG)
def clear_old_public_chat() -> None:
    actions.clear_old_public_chat(at=timezone.now())
