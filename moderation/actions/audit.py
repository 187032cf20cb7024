"""The only writer of the audit log."""

from datetime import datetime

from accounts.models import User
from moderation.actions import known_names
from moderation.models import AuditEntry

Act = AuditEntry.Act

RENAMED_TO = " → "
"""Stands between the old name and the new in an entry's detail."""


def record(
    moderator: User | None,
    act: Act,
    target_id: int | None,
    *,
    at: datetime,
    reason: str = "",
    detail: str = "",
) -> None:
    if target_id:
        known_names.note(user_id=target_id)
    AuditEntry.objects.create(
        moderator=moderator,
        act=act,
        target_id=target_id,
        detail=detail,
        reason=reason,
        created_at=at,
    )
