"""Who may be called. Nothing is sent to a pupil."""

from accounts.access import PARTICIPANTS, SELF_KEEPERS, who_is
from accounts.models import User


def may_be_called(user: User | None) -> bool:
    return all(audience.admits(who_is(user)) for audience in (PARTICIPANTS, SELF_KEEPERS))
