"""Deleting an account. It is anonymous after one short transaction, and the rest follows."""

from contextlib import suppress
from datetime import datetime

from django.db import IntegrityError
from django.db.models import PROTECT, Exists, ForeignObjectRel, OuterRef, Q, QuerySet

from accounts.access import check_not_banned
from accounts.actions.account import anonymise
from accounts.actions.guests import KEPT_UNSEEN
from accounts.models import Sanction, User
from core.chains import short_transaction
from core.clock import Moment
from matches.actions.sitting import holding
from matches.models import SeatLock
from moderation.actions import follow_ups, known_names
from moderation.models import FollowUp

GUESTS_AN_HOUR = 2000
ROWS_AT_ONCE = 20


def delete_account(*, player: User, now: Moment) -> None:
    """The name, address, chat and puzzles go. Matches and the ledger stay, without the name."""
    accounts = User.objects.filter(Q(pk=player.pk) | Q(owner=player))
    _close(accounts, FollowUp.Kind.DELETION, now.wall)
    follow_ups.finish_for(user=player, now=now)
    _remove_traceless_guests(accounts)


def delete_bot(*, bot: User, now: Moment) -> None:
    """One that is banned stays, or its owner could make the same again at once."""
    check_not_banned(bot.pk, now.wall)
    delete_account(player=bot, now=now)


def erase_unseen_guests(*, now: Moment) -> None:
    long_ago = now.wall - KEPT_UNSEEN
    unseen = User.objects.filter(temporary=True, is_active=True, seen_at__lt=long_ago)
    for guest in unseen[:GUESTS_AN_HOUR]:
        _close(unseen.filter(pk=guest.pk), FollowUp.Kind.EXPIRY, now.wall)
        follow_ups.finish_for(user=guest, now=now)
    _remove_traceless_guests(User.objects.all())


def _close(accounts: QuerySet[User], kind: FollowUp.Kind, at: datetime) -> None:
    """Those that still fit once they are locked: a guest may just have come back."""
    accounts = accounts.filter(deleted_at=None).order_by("pk")
    with short_transaction(), holding(*accounts.values_list("pk", flat=True)):
        for user in accounts.select_for_update(no_key=True):
            known_names.note_for_erasing(user=user)
            anonymise(user=user, at=at)
            follow_ups.schedule(user=user, kind=kind, at=at)


def _remove_traceless_guests(among: QuerySet[User]) -> None:
    """An erased guest keeps a row only while something that outlasts them points to it."""
    traceless = among.filter(temporary=True, deleted_at__isnull=False)
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and (
            relation.on_delete is PROTECT or relation.related_model in (Sanction, FollowUp)
        ):
            rows = relation.field.model._base_manager
            traceless = traceless.exclude(
                Exists(rows.filter(**{relation.field.name: OuterRef("pk")}))
            )
    ids = list(traceless.values_list("pk", flat=True)[:GUESTS_AN_HOUR])
    for start in range(0, len(ids), ROWS_AT_ONCE):
        some = ids[start : start + ROWS_AT_ONCE]
        # A request that was under way may yet leave a trace. The next sweep takes the others.
        with suppress(IntegrityError), short_transaction():
            SeatLock.objects.filter(pk__in=some).delete()
            User.objects.filter(pk__in=some).delete()
