"""Who may see whom, meet whom, and know their name. A pupil's world is their class.

Each question about one person is answered by its twin for lists, so the two cannot differ.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import OuterRef, Q, QuerySet

from accounts import names
from accounts.models import Group, Membership, Sanction, User
from accounts.models.groups import MembershipQuerySet
from accounts.refusals import ClassOnly, NoSuchPlayer
from core.compiled import compiled


def kept_in() -> QuerySet[User]:
    """The pupils of every class that is not let out. They are in nothing that is public."""
    let_out = Membership.objects.pupils().filter(group__is_let_out=True)
    return User.objects.filter(is_pupil=True).exclude(pk__in=let_out.values("user"))


def is_kept_in(user: User | None) -> bool:
    return user is not None and user.is_pupil and bool(_if_kept_in(user.pk).first())


@compiled
def _if_kept_in(user_id: int) -> QuerySet[User, int]:
    return kept_in().filter(pk=user_id).values_list("pk", flat=True)


def check_not_kept_in(user: User | None) -> None:
    """For the lobby, quick pairing and all else that brings strangers together."""
    if is_kept_in(user):
        raise ClassOnly


def in_class_with(user_id: int | None) -> MembershipQuerySet:
    """The pupils and teachers of all the user's classes, the user among them."""
    own = Membership.objects.filter(user=user_id or 0, group__kind=Group.Kind.CLASS)
    return Membership.objects.filter(group__in=own.values("group"))


def hidden_from(viewer_id: int | None) -> QuerySet[User]:
    if viewer_id is None:
        return kept_in()
    known = Q(pk__in=in_class_with(viewer_id).values("user")) | Q(pk=viewer_id) | Q(owner=viewer_id)
    return kept_in().exclude(known)


def may_see(viewer_id: int | None, player: User) -> bool:
    return not (player.is_pupil and hidden_from(viewer_id).filter(pk=player.pk).exists())


def player_named(name: str, viewer_id: int | None) -> User:
    """By their account's name, or else by their name in one of the viewer's classes."""
    player = User.objects.named(name).first()
    if player and may_see(viewer_id, player):
        return player
    pupils = in_class_with(viewer_id).pupils().select_related("user")
    called = [each.user for each in pupils if names.name_key(each.name) == names.name_key(name)]
    if len(called) == 1:
        return called[0]
    raise NoSuchPlayer


def out_of_reach_of(user: User | None) -> Q:
    """The users whom this one may not find, follow, challenge or sit down with."""
    if user is None or not is_kept_in(user):
        return Q(pk__in=hidden_from(user.pk if user else None))
    return _outside_the_class_of(user.pk, user.owner_id)


def _outside_the_class_of(user_id: int, owner_id: int | None) -> Q:
    own = Q(pk__in=[user_id, owner_id or 0]) | Q(owner=user_id)
    return ~(own | Q(pk__in=in_class_with(user_id).values("user")))


def may_meet(user: User | None, other: User) -> bool:
    """No user is a visitor, who would become a guest."""
    if not (other.is_pupil or (user and user.is_pupil)):
        return True
    if user is None or not is_kept_in(user):
        return may_see(user.pk if user else None, other)
    return not _if_outside(other.pk, user.pk, user.owner_id).first()


@compiled
def _if_outside(other_id: int, user_id: int, owner_id: int | None) -> QuerySet[User, int]:
    outside = User.objects.filter(_outside_the_class_of(user_id, owner_id), pk=other_id)
    return outside.values_list("pk", flat=True)


def check_may_meet(user: User | None, other: User) -> None:
    if not may_meet(user, other):
        raise ClassOnly


def real_names(
    viewer_ids: Collection[int], among: Collection[int] | None = None
) -> dict[int, dict[int, str]]:
    """For each viewer, the pupils of their own classes. Anybody else reads the made-up name."""
    pupils = Membership.objects.pupils()
    pupils = pupils if among is None else pupils.filter(user__in=among)
    rows = pupils.filter(group__memberships__user__in=viewer_ids)
    known: dict[int, dict[int, str]] = defaultdict(dict)
    for viewer_id, pupil_id, name in rows.values_list("group__memberships__user", "user", "name"):
        known[viewer_id][pupil_id] = name
    return known


class Classmates(NamedTuple):
    """What `real_names` and `is_kept_in` say for one viewer, from one query."""

    names: dict[int, str]
    kept_in: set[int]


def classmates_of(viewer_id: int) -> Classmates:
    rows = list(_pupils_with(viewer_id))
    kept = {pk for pk, _, is_let_out in rows if not is_let_out}
    return Classmates({pk: name for pk, name, _ in rows}, kept)


@compiled
def _pupils_with(viewer_id: int) -> QuerySet[Membership, tuple[int, str, bool]]:
    return in_class_with(viewer_id).pupils().values_list("user", "name", "group__is_let_out")


def name_for(viewer_id: int | None, player: User) -> str:
    if viewer_id is None or not player.is_pupil:
        return str(player)
    return real_names([viewer_id], [player.pk])[viewer_id].get(player.pk, str(player))


def taught_by(user_id: int) -> MembershipQuerySet:
    led = Membership.objects.leaders().filter(user=user_id)
    return Membership.objects.pupils().filter(group__in=led.values("group"))


def unranked(relation: str = "") -> Q:
    """Guests, and pupils who are kept in. The flag is named too, so that its index is used."""
    pupils = Q(**{f"{relation}is_pupil": True, f"{relation}pk__in": kept_in()})
    return Q(**{f"{relation}temporary": True}) | pupils


def unranked_tries(at: datetime) -> Q:
    """Of rows with a `user`: those that a day's ranking leaves out."""
    return unranked("user__") | Q(user__in=Sanction.objects.bans(at).values("user"))


def is_ranked(user: User) -> bool:
    return not (user.temporary or is_kept_in(user))


def leaders_of(group_id: int | None) -> set[int]:
    return set(_leaders(group_id)) if group_id else set()


@compiled
def _leaders(group_id: int) -> QuerySet[Membership, int]:
    return Membership.objects.leaders().filter(group=group_id).values_list("user", flat=True)


def is_in_group(user_id: int | None, group_id: int | None) -> bool:
    return bool(user_id and group_id and _place(user_id, group_id).first())


@compiled
def _place(user_id: int, group_id: int) -> QuerySet[Membership, int]:
    places = Membership.objects.in_force().filter(user=user_id, group=group_id)
    return places.values_list("pk", flat=True)


def oversees(viewer_id: int | None, user_id: int, played_at: datetime) -> bool:
    return overseen_by(viewer_id, played_at).filter(user=user_id).exists()


def overseen_by(viewer_id: int | None, played_at: datetime | OuterRef) -> MembershipQuerySet:
    """A leader sees how their pupils went about a game, and their members once they had joined."""
    led = Membership.objects.leaders().filter(user=viewer_id or 0).values("group")
    was_in = Q(role=Membership.Role.PUPIL) | Q(joined_at__lte=played_at)
    return Membership.objects.led().in_force().filter(was_in, group__in=led)
