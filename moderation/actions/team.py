"""Who the moderators are. Only the operator, at the command line, changes that."""

from datetime import datetime

from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.refusals import NotForPupils
from core import games
from moderation import access
from moderation.actions.audit import Act, record

GROUP = "Moderators"
PERMISSIONS = {
    "moderation": ["moderate", "view_report", "view_auditentry"],
    "accounts": ["view_user", "view_group", "view_sanction", "view_ledgerrow"],
    "matches": ["view_match"],
    "events": ["view_event"],
    "chat": ["view_message"],
}


def ensure_group(**signal: object) -> Group:
    wanted = Q()
    of_games = {label: game.for_moderators for label, game in games.every().items()}
    for app, names in [*PERMISSIONS.items(), *of_games.items()]:
        wanted |= Q(content_type__app_label=app, codename__in=names)
    group, _ = Group.objects.get_or_create(name=GROUP)
    group.permissions.set(Permission.objects.filter(wanted))
    return group


@transaction.atomic
def appoint(*, player: User, at: datetime) -> None:
    access.check_not_deleted(User.objects.locked(player.pk))
    if player.is_pupil:
        raise NotForPupils
    player.groups.add(ensure_group())
    User.objects.filter(pk=player.pk).update(is_staff=True)
    record(None, Act.APPOINT, player.pk, at=at)


@transaction.atomic
def dismiss(*, player: User, at: datetime) -> None:
    player.groups.remove(ensure_group())
    User.objects.filter(pk=player.pk).update(is_staff=player.is_superuser)
    record(None, Act.DISMISS, player.pk, at=at)
