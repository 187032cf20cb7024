"""Deleting an account, which reaches into every app."""

from collections.abc import Callable

from django.db.models import Q

from accounts.access import check_not_banned
from accounts.actions.account import anonymise
from accounts.actions.guests import KEPT_UNSEEN
from accounts.models import User
from accounts.names import replacing
from api.actions import receipts
from battleship.actions import exercises, searches
from battleship.actions.sitting import unseated
from battleship.rules.battle import Cause
from challenges import actions as challenges
from chat import actions as chat
from events.actions import corrections
from friends import actions as friends
from moderation.actions.audit import RENAMED_TO, Act
from moderation.models import AuditEntry, Report
from push.actions import receivers
from sockets.clock import Moment
from trencadis.actions import games

BLANK = "[…]"
GUESTS_AN_HOUR = 2000


def delete_account(*, player: User, now: Moment, keeps_event_names: bool = False) -> None:
    """The name, address, chat and puzzles go. Matches and the ledger stay, without the name."""
    for bot in player.bots.filter(is_active=True):
        delete_account(player=bot, now=now)
    unnamed = _blanking_names_of(player)
    corrections.forget(user=player, unnamed=unnamed, keeps_names=keeps_event_names, now=now)
    _erase_history(player)  # It may be long, so no lock is held meanwhile.
    with unseated(user_id=player.pk, cause=Cause.DELETED, now=now):
        _leave_reports(player, unnamed)
        _leave_records(player, unnamed)
        _erase_history(player)
        challenges.erase_all(user_id=player.pk, now=now)
        searches.stop(user_id=player.pk)
        friends.erase_all(user_id=player.pk)
        receivers.erase_all(user_id=player.pk)
        receipts.erase_all(user_id=player.pk)
        anonymise(user=player, at=now.wall)


def delete_bot(*, bot: User, now: Moment) -> None:
    """One that is banned stays, or its owner could make the same again at once."""
    check_not_banned(bot.pk, now.wall)
    delete_account(player=bot, now=now)


def erase_unseen_guests(*, now: Moment) -> None:
    long_ago = now.wall - KEPT_UNSEEN
    unseen = User.objects.filter(temporary=True, is_active=True, seen_at__lt=long_ago)
    for guest in unseen[:GUESTS_AN_HOUR]:
        delete_account(player=guest, now=now, keeps_event_names=True)


def _erase_history(player: User) -> None:
    chat.erase_all_by(user_id=player.pk)
    games.erase_all(user_id=player.pk)
    exercises.erase_all(user_id=player.pk)


def _blanking_names_of(player: User) -> Callable[[str], str]:
    """For records about the player alone: an account called `cheating` must not edit the rest."""
    renames = AuditEntry.objects.filter(target=player, act=Act.RENAME)
    known = {player.username, *(entry.detail.partition(RENAMED_TO)[0] for entry in renames)}
    return replacing(known, by=BLANK)


def _leave_reports(player: User, unnamed: Callable[[str], str]) -> None:
    """A line that was itself reported stays, or deleting an account would destroy the evidence."""
    party_to = Report.objects.filter(Q(reporter=player) | Q(accused=player))
    for report in (*party_to, *Report.objects.quoting(player).not_involving(player)):
        report.note = unnamed(report.note)
        report.conversation = [
            {**line, "text": unnamed(line["text"])}
            for line in report.conversation
            if line["author"] != player.pk or line["reported"]
        ]
        report.save(update_fields=["note", "conversation"])


def _leave_records(player: User, unnamed: Callable[[str], str]) -> None:
    for entry in AuditEntry.objects.filter(target=player):
        entry.reason = unnamed(entry.reason)
        if entry.act in (Act.RENAME, Act.RENAME_EVENT):
            entry.detail = BLANK if entry.act == Act.RENAME else unnamed(entry.detail)
        entry.save(update_fields=["reason", "detail"])
    for sanction in player.sanctions.all():
        sanction.reason = unnamed(sanction.reason)
        sanction.save(update_fields=["reason"])
