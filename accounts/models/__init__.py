from accounts.models.banner import Banner
from accounts.models.conduct import (
    Block,
    Notice,
    NoticeQuerySet,
    Sanction,
    SanctionQuerySet,
)
from accounts.models.groups import Group, Membership
from accounts.models.ledger import LedgerQuerySet, LedgerRow
from accounts.models.users import (
    PROVISIONAL_MATCHES,
    Challengers,
    Chat,
    Players,
    RetiredName,
    Token,
    User,
    named_with,
)

__all__ = [
    "PROVISIONAL_MATCHES",
    "Banner",
    "Block",
    "Challengers",
    "Chat",
    "Group",
    "LedgerQuerySet",
    "LedgerRow",
    "Membership",
    "Notice",
    "NoticeQuerySet",
    "Players",
    "RetiredName",
    "Sanction",
    "SanctionQuerySet",
    "Token",
    "User",
    "named_with",
]
