from celery import shared_task
from django.utils import timezone

from chat import actions
from sockets import patience


@shared_task
@patience.having(patience.LONG)
def clear_old_public_chat() -> None:
    actions.clear_old_public_chat(at=timezone.now())
