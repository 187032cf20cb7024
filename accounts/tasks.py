from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from sockets import patience


@shared_task
@patience.having(patience.LONG)
def clear_expired_sessions() -> None:
    SessionStore.clear_expired()
