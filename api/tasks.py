from celery import shared_task
from django.utils import timezone

from api.actions import receipts


@shared_task
def clear_receipts() -> None:
    receipts.clear_old(at=timezone.now())
