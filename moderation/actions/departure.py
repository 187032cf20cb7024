"""Deleting an account, which reaches into every app."""

import re

from django.db.models import Q

from accounts.actions.account import anonymise
from accounts.models import User
from battleship.actions.seats import unseated
from battleship.rules.battle import Cause
from chat import actions as chat
from moderation.models import AuditEntry, Report
from sockets.clock import Moment
from trencadis.actions import games

BLANK = "[…]"


def delete_account(*, player: User, now: Moment) -> None:
    """The name, address, chat and puzzles go. Matches and the ledger stay, without the name."""
    with unseated(user_id=player.pk, cause=Cause.DELETED, now=now):
        _blank_name_in_reports(player)
        AuditEntry.objects.filter(target=player, act=AuditEntry.Act.RENAME).update(detail=BLANK)
        chat.erase_all_by(user_id=player.pk)
        games.erase_all(user_id=player.pk)
        anonymise(user=player, at=now.wall)


def _blank_name_in_reports(player: User) -> None:
    name = re.compile(rf"(?<!\w){re.escape(player.username)}(?!\w)", re.IGNORECASE)
    for report in Report.objects.filter(Q(reporter=player) | Q(accused=player)):
        report.note = name.sub(BLANK, report.note)
        for line in report.conversation:
            line["text"] = name.sub(BLANK, line["text"])
        report.save(update_fields=["note", "conversation"])
