from accounts.models.banner import Banner
from accounts.models.conduct import Block, Sanction
from accounts.models.groups import Group, Invitation, Membership
from accounts.models.ledger import LedgerRow
from accounts.models.notices import Notice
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
