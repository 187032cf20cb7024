from accounts.models.banner import Banner
from accounts.models.ledger import LedgerQuerySet, LedgerRow
from accounts.models.standing import (
    Block,
    BlockQuerySet,
    Notice,
    NoticeQuerySet,
    Sanction,
    SanctionQuerySet,
)
from accounts.models.users import (
    PROVISIONAL_MATCHES,
    Challengers,
    Chat,
    Players,
    RetiredName,
    Token,
    User,
    named_with,
    unlisted,
)

__all__ = [
    "PROVISIONAL_MATCHES",
    "Banner",
    "Block",
    "BlockQuerySet",
    "Challengers",
    "Chat",
    "LedgerQuerySet",
    "LedgerRow",
    "Notice",
    "NoticeQuerySet",
    "Players",
    "RetiredName",
    "Sanction",
    "SanctionQuerySet",
    "Token",
    "User",
    "named_with",
    "unlisted",
]
