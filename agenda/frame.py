"""All that waits for a player, as `/ws/me/` tells it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts import news
from accounts.access import real_names
from challenges.access import delivered
from challenges.models import Challenge
from core import clock
from core.clock import Moment
from core.compiled import compiled
from events import invitations
from events.formats import format_of
from events.models import Entrant, Event
from matches import pairing
from matches.models import Seat
from matches.rules.state import View

MOST_CHALLENGES = 20
_MATCH = [f"match__{name}" for name in ("code", "status", "turn", "computer", "captain")]


@dataclass(slots=True)
class Agenda:
    matches: dict[str, View] = field(default_factory=dict)
    """The unfinished ones, by code."""
    turns: int = 0
    """As `turns_of` gives it."""
    rematches: list[View] = field(default_factory=list)
    search: View | None = None
    challenges: list[View] = field(default_factory=list)
    challenges_sent: list[View] = field(default_factory=list)
    events: list[View] = field(default_factory=list)
    group_events: list[View] = field(default_factory=list)
    unseen: list[news.Item] = field(default_factory=list)

    @property
    def frame(self) -> View:
        """In the language that is active."""
        return {
            "type": "me",
            "matches": list(self.matches.values()),
            "rematches": self.rematches,
            "search": self.search,
            "challenges": self.challenges[:MOST_CHALLENGES],
            "challenges_sent": self.challenges_sent,
            "events": self.events,
            "news": [
                {"id": item.newest.pk, "text": item.text, "url": item.url}
                for item in news.merged(self.unseen)
            ],
            **({"group_events": self.group_events} if self.group_events else {}),
        }


def turns_of(user_id: int) -> int:
    """It changes with each move. The frame does not, if the turn has come straight back."""
    seats = Seat.objects.filter(user=user_id, active=True)
    return sum(seats.values_list("match__turn_version", flat=True))


def _add_matches(agendas: dict[int, Agenda]) -> None:
    seats = Seat.objects.filter(user__in=agendas, active=True).order_by("pk")
    rows = seats.values_list("user", "number", "slow", "setup", "match__turn_version", *_MATCH)
    for user_id, number, slow, setup, turns, code, status, turn, computer, captain in rows:
        url = reverse("match", args=[code])
        match: View = {"url": url, "status": status, "your_turn": turn == number}
        if computer:
            match["computer"] = computer
        if captain:
            match["captain"] = captain
        if slow:
            match |= {"slow": True, "your_turn": is_wanted(status, turn == number, setup)}
        agendas[user_id].matches[code] = match
        agendas[user_id].turns += turns


def live_match_of(user_id: int) -> View | None:
    for number, code, status, turn, computer, captain in _live_seat(user_id):
        match = {"code": code, "url": reverse("match", args=[code]), "status": status}
        return {**match, "your_turn": turn == number, "computer": computer, "captain": captain}
    return None


@compiled
def _live_seat(user_id: int) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(user=user_id, active=True, slow=False).values_list("number", *_MATCH)


def is_wanted(status: str, has_the_turn: bool, setup: str) -> bool:
    """To move, or to set up for an opponent who waits."""
    return has_the_turn or (status == "placing" and not setup)


def rematches_of(user_ids: Collection[int]) -> dict[int, list[View]]:
    """Those that each is offered."""
    offered: dict[int, list[View]] = {user_id: [] for user_id in user_ids}
    offers = Seat.objects.filter(
        match__rematch_offered_by__isnull=False,
        number=F("match__rematch_offered_by"),
        match__seats__user__in=user_ids,
    ).order_by("pk")
    who = ("match__seats__user", "user", "user__username", "membership__name", "user__is_bot")
    for to, by, name, in_class, is_bot, code, slow in offers.values_list(
        *who, "match__code", "slow"
    ):
        if to != by:
            offer = _offer(reverse("match", args=[code]), in_class or name, is_bot)
            offered[to].append({**offer, "slow": True} if slow else offer)
    return offered


def of_each(user_ids: Collection[int]) -> dict[int, Agenda]:
    agendas = {user_id: Agenda() for user_id in user_ids}
    _add_matches(agendas)
    for user_id, offers in rematches_of(user_ids).items():
        agendas[user_id].rematches = offers
    now = Moment(timezone.now(), clock.reckoned())
    for user_id, opponent in pairing.searches_of(user_ids, now).items():
        agendas[user_id].search = {"opponent": opponent}
    _add_challenges(agendas)
    entered = Entrant.objects.filter(
        event__in=Event.objects.wanting_entrants(now.wall),
        user__in=user_ids,
        removed=False,
        paused=False,
    )
    for entrant in entered.select_related("event").defer("event__standings"):
        if not format_of(entrant.event).is_out(entrant.event, entrant.pk):
            agendas[entrant.user_id].events.append(_entry(entrant.event))
    for user_id, events in invitations.open_to_each(user_ids, now.wall).items():
        agendas[user_id].group_events += map(_entry, events)
    for user_id, items in news.unseen_by_each(user_ids, now.wall).items():
        agendas[user_id].unseen = items
    return agendas


def _entry(event: Event) -> View:
    entry: View = {"url": event.get_absolute_url(), "name": event.name}
    return {**entry, "running": True} if event.started_at else entry


def _add_challenges(agendas: dict[int, Agenda]) -> None:
    """Of those received the live ones come first, since somebody is waiting."""
    incoming = delivered().open().filter(target__in=agendas).order_by("turn_seconds", "pk")
    outgoing = Challenge.objects.open().filter(maker__in=agendas).order_by("pk")
    received, sent = list(incoming.select_related("maker")), list(outgoing.select_related("target"))
    others = [*(each.maker for each in received), *(each.target for each in sent)]
    known = real_names(agendas, among=[other.pk for other in others if other.is_pupil])
    for each in received:
        name = known[each.target_id].get(each.maker_id, each.maker.username)
        offer = _offer(each.get_absolute_url(), name, each.maker.is_bot)
        agendas[each.target_id].challenges.append(offer)
    for each in sent:
        name = known[each.maker_id].get(each.target_id, each.target.username)
        agendas[each.maker_id].challenges_sent.append({"url": each.get_absolute_url(), "to": name})


def _offer(url: str, name: str, is_bot: bool) -> View:
    return {"url": url, "from": name, **({"bot": True} if is_bot else {})}
