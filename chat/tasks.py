from celery import shared_task
from django.utils import timezone

from chat import actions


@shared_task
def clear_old_public_chat() -> None:
    actions.clear_old_public_chat(at=timezone.now())
