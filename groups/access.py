"""Who may see a group, and who may run it. A leader has no power outside it."""

from datetime import datetime

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.access import REGISTERED, has_blocked, who_is
from accounts.models import Group, Membership, User
from accounts.models.groups import Invitation
from accounts.refusals import ClassClosed
from groups import refusals


def check_may_make(user: User) -> None:
    REGISTERED.check(who_is(user))
    if settings.GROUPS == "moderators" and not user.is_staff:
        raise refusals.ForModerators


def places_of(user_id: int | None) -> QuerySet[Membership]:
    own = Membership.objects.in_force().filter(user=user_id or 0)
    return own.select_related("group", "user").order_by("group__name", "pk")


def invitations_of(user_id: int | None) -> QuerySet[Invitation]:
    """One from somebody whom they have blocked is not shown, nor one whose maker has gone."""
    leads = Membership.objects.leaders().filter(group=OuterRef("group"), user=OuterRef("by"))
    own = Invitation.objects.filter(Exists(leads), user=user_id or 0, group__closed_at=None)
    return own.exclude(has_blocked(user_id or 0, "by")).select_related("group", "by")


def door_of(code: str, user_id: int | None) -> Group:
    """For somebody who is not in it: a club's address is its invitation."""
    invited = invitations_of(user_id).values("group")
    groups = Group.objects.filter(Q(kind=Group.Kind.CLUB) | Q(pk__in=invited), closed_at=None)
    if group := groups.filter(code=code).first():
        return group
    raise refusals.NoSuchGroup


def place_in(code: str, user_id: int | None) -> Membership:
    if place := places_of(user_id).filter(group__code=code).first():
        return place
    raise refusals.NoSuchGroup


def leading(code: str, user_id: int | None, *, even_if_closed: bool = False) -> Membership:
    place = place_in(code, user_id)
    if not place.is_leader:
        raise refusals.NoSuchGroup if place.group.is_class else refusals.NotALeader
    if place.group.closed_at and not even_if_closed:
        raise ClassClosed
    return place


def teaching(code: str, user_id: int | None) -> Membership:
    place = leading(code, user_id)
    if not place.group.is_class:
        raise refusals.NotAClass
    return place


def overseen_by(viewer: Membership) -> QuerySet[Membership]:
    """Whose work they see: a leader everybody's, and anybody else their own."""
    led = viewer.group.memberships.led().select_related("user")
    return led if viewer.is_leader else led.filter(pk=viewer.pk)


def person(viewer: Membership, place_id: int) -> Membership:
    if found := overseen_by(viewer).filter(pk=place_id).first():
        return found
    raise refusals.NoSuchPerson if viewer.is_leader else refusals.NoSuchGroup


def may_see_try(own: Membership, place: Membership, at: datetime) -> bool:
    """Of a `person`. The twin of `oversees`, for a list that has been read already."""
    return place == own or place.user.is_pupil or at >= place.joined_at
