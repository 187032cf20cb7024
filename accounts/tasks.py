from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from core import timeouts


@shared_task
@timeouts.using(timeouts.LONG)
def clear_expired_sessions() -> None:
    SessionStore.clear_expired()
