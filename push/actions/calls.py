"""Writing calls, which their cause does in its own transaction."""

from collections.abc import Collection
from datetime import datetime, timedelta

from push.models import Call, Receiver

SETTLING = timedelta(seconds=5)
"""What else comes within this goes in the same call."""


def place(
    *,
    user_ids: Collection[int],
    cause: Call.Cause,
    url: str,
    at: datetime,
    until: datetime,
    other_id: int | None = None,
    title: str = "",
) -> None:
    """Nothing is written for a player who has not asked to be called."""
    details = {"cause": cause, "url": url, "other_id": other_id, "title": title}
    Call.objects.bulk_create(
        Call(receiver_id=pk, due_at=at + SETTLING, expires_at=until, **details)
        for pk in Receiver.objects.filter(user__in=user_ids).values_list("pk", flat=True)
    )


def withdraw(*, url: str, user_id: int) -> None:
    Call.objects.filter(url=url, receiver__user=user_id).delete()
