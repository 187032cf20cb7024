"""Whom a player can find, and whom they follow."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Length

from accounts import name_index, names
from accounts.models import Block, Challengers, Sanction, User
from friends.models import Follow
from friends.refusals import ClassOnly
from sockets import presence
from sockets.clock import Moment

MOST_FOUND = 30


class Friend(NamedTuple):
    player: User
    follows_back: bool
    is_online: bool
    """Known only of one who follows back."""


def is_within_reach(player: User, *, of: User | None) -> bool:
    return not player.school_class or (of is not None and of.school_class == player.school_class)


def check_within_reach(player: User, *, of: User | None) -> None:
    if not is_within_reach(player, of=of):
        raise ClassOnly


def found_by(seeker: User | None, typed: str, now: Moment) -> list[User]:
    """The shortest names first, so an exact one leads. A guest is found only by the whole name."""
    term = names.tidy(typed.replace("\0", " ")).lstrip("@")
    if not term:
        return []
    players = name_index.players_with(term).filter(
        Q(temporary=False) | Q(name_key=names.name_key(term)),
        school_class__in=["", seeker.school_class if seeker else ""],
        is_active=True,
    )
    players = players.exclude(pk__in=Sanction.objects.bans(now.wall).values("user"))
    return list(players.order_by(Length("username"), "name_key")[:MOST_FOUND])


def unanswered_followers_of(player: User) -> list[User]:
    """The latest who follow this player, and are not followed back."""
    known = Q(follower__in=player.follows.values("followed"))
    follows = Follow.objects.filter(
        followed=player, follower__school_class__in=["", player.school_class]
    )
    follows = follows.exclude(known | Q(follower__in=Block.objects.kept_from(player.pk)))
    return [
        each.follower for each in follows.select_related("follower").order_by("-pk")[:MOST_FOUND]
    ]


def closed_to(viewer: User | None, players: Collection[User]) -> list[User]:
    """Those of these whose own choice keeps the viewer's challenges out."""
    choosy = [player for player in players if player.challengers != Challengers.ANYONE]
    follows = Follow.objects.filter(follower__in=choosy, followed=viewer.pk if viewer else 0)
    welcoming = set(follows.values_list("follower", flat=True))
    return [p for p in choosy if p.challengers == Challengers.NOBODY or p.pk not in welcoming]


def friends_of(player: User, now: Moment) -> list[Friend]:
    """Those who are online first."""
    follows = player.follows.exclude(followed__in=Block.objects.kept_from(player.pk))
    mutual = set(follows.returned().values_list("followed", flat=True))
    online = presence.on_some_page(mutual, now)
    friends = [
        Friend(each.followed, each.followed_id in mutual, each.followed_id in online)
        for each in follows.select_related("followed").order_by("followed__name_key")
    ]
    return sorted(friends, key=lambda friend: not friend.is_online)
