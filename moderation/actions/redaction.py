"""Taking a deleted player's names out of the moderators' records, which stay."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import Model, Q, QuerySet

from accounts.models import Notice, Sanction, User
from accounts.names import replacing
from core.chains import short_transaction
from events.models import Entrant
from matches.models import Seat
from moderation.models import AuditEntry, Report

Blanking = Callable[[str], str]

BLANK = "[…]"
SHORTEST_PART = 3


def blanking_names_of(player: User) -> Blanking:
    """Joan Vila may be written as Joan, or as Vila."""
    names = player.known_names.names()
    words = (word for name in names for word in name.split())
    parts = [word for word in words if len(word) >= SHORTEST_PART and not word.islower()]
    return replacing([*names, *parts], by=BLANK)


def redact(*, player: User, unnamed: Blanking, at: datetime) -> None:
    """In the records about them, and in those about whoever they met, since they joined.

    No further, or an account called `cheating` would edit them all.
    """
    quoting = list(Report.objects.quoting(player).values_list("pk", flat=True))
    met = _met_by(player, quoting)

    def about(field: str) -> Q:
        return Q(**{field: player}) | Q(**{f"{field}__in": met}, created_at__gte=player.date_joined)

    is_banned = player.sanctions.bans(at).exists()
    reports = Report.objects.filter(about("accused") | Q(reporter=player) | Q(pk__in=quoting))
    for report in reports.only("accused", "note", "conversation"):
        is_evidence = is_banned and report.accused_id == player.pk
        _edit(report, note=unnamed, conversation=_lines_without(player, unnamed, is_evidence))

    entries = AuditEntry.objects.filter(about("target") | Q(moderator=player))
    for entry in entries:
        _edit(entry, reason=unnamed)
        if entry.act == AuditEntry.Act.RENAME_EVENT:
            _edit(entry, detail=unnamed)
    AuditEntry.objects.filter(target=player, act=AuditEntry.Act.RENAME).update(detail=BLANK)

    sanctions = Sanction.objects.filter(about("user"))
    for sanction in sanctions:
        _edit(sanction, reason=unnamed)
    renamed = entries.filter(act=AuditEntry.Act.RENAME).values("target")
    copies = Q(sanction__in=sanctions) | Q(user__in=renamed, kind__endswith="renamed")
    for notice in Notice.objects.filter(copies):
        _edit(notice, details=lambda details: {**details, "reason": unnamed(details["reason"])})


def _met_by(player: User, quoting: list[int]) -> QuerySet[User, Any]:
    events = player.entries.values("event")
    return player.bots.values("pk").union(
        User.objects.filter(bots=player).values("pk"),
        Seat.objects.filter(match__seats__user=player).values("user"),
        Entrant.objects.filter(event__in=events).values("user"),
        Entrant.objects.filter(event__organiser=player).values("user"),
        player.entries.values("event__organiser"),
        player.reports.values("accused"),
        Report.objects.filter(pk__in=quoting).values("accused"),
        Report.objects.filter(accused=player).values("reporter"),
        AuditEntry.objects.filter(moderator=player).values("target"),
    )


def _lines_without(player: User, unnamed: Blanking, keeps_theirs: bool) -> Callable[[Any], Any]:
    """A line that was itself reported stays, or deleting an account would destroy the evidence."""
    return lambda lines: [
        {**line, "text": unnamed(line["text"])}
        for line in lines
        if line["author"] != player.pk or line["reported"] or keeps_theirs
    ]


def _edit(row: Model, **changes: Callable[[Any], Any]) -> None:
    """It reads the row again under its lock, as somebody else in it may be leaving too."""
    if all(change(getattr(row, name)) == getattr(row, name) for name, change in changes.items()):
        return
    with short_transaction():
        same = type(row)._base_manager.filter(pk=row.pk)
        for values in same.select_for_update(no_key=True).values(*changes):
            same.update(**{name: change(values[name]) for name, change in changes.items()})
