"""All that waits for a player, as `/ws/me/` tells it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.access import real_names
from challenges.access import delivered
from challenges.models import Challenge
from core import clock
from core.clock import Moment
from events.models import Entrant, Event
from matches import pairing
from matches.models import Seat
from matches.rules.state import View

MOST_CHALLENGES = 20


@dataclass(slots=True)
class Agenda:
    matches: dict[str, View]
    rematches: list[View] = field(default_factory=list)
    search: View | None = None
    challenges: list[View] = field(default_factory=list)
    challenges_sent: list[View] = field(default_factory=list)
    events: list[View] = field(default_factory=list)

    @property
    def frame(self) -> View:
        return {
            "type": "me",
            "matches": list(self.matches.values()),
            "rematches": self.rematches,
            "search": self.search,
            "challenges": self.challenges[:MOST_CHALLENGES],
            "challenges_sent": self.challenges_sent,
            "events": self.events,
        }


def matches_of(user_ids: Collection[int]) -> dict[int, dict[str, View]]:
    """Each player's unfinished matches, by code."""
    matches: dict[int, dict[str, View]] = {user_id: {} for user_id in user_ids}
    seats = Seat.objects.filter(user__in=user_ids, active=True).order_by("pk")
    of_match = (f"match__{name}" for name in ("code", "status", "turn", "computer"))
    for user_id, number, slow, setup, code, status, turn, computer in seats.values_list(
        "user", "number", "slow", "setup", *of_match
    ):
        url = reverse("match", args=[code])
        matches[user_id][code] = {"url": url, "status": status, "your_turn": turn == number}
        if computer:
            matches[user_id][code]["computer"] = computer
        if slow:
            wanted = is_wanted(status, turn == number, setup)
            matches[user_id][code] |= {"slow": True, "your_turn": wanted}
    return matches


def is_wanted(status: str, has_the_turn: bool, setup: str) -> bool:
    """To move, or to set up for an opponent who waits."""
    return has_the_turn or (status == "placing" and not setup)


def of_each(user_ids: Collection[int]) -> dict[int, Agenda]:
    agendas = {user_id: Agenda(matches) for user_id, matches in matches_of(user_ids).items()}
    offers = Seat.objects.filter(
        match__rematch_offered_by__isnull=False,
        number=F("match__rematch_offered_by"),
        match__seats__user__in=user_ids,
    )
    for to, by, name, in_class, is_bot, code in offers.order_by("pk").values_list(
        "match__seats__user",
        "user",
        "user__username",
        "membership__name",
        "user__is_bot",
        "match__code",
    ):
        if to != by:
            url = reverse("match", args=[code])
            agendas[to].rematches.append(_offer(url, in_class or name, is_bot))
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
    of_event = (f"event__{name}" for name in ("code", "name", "started_at"))
    for user_id, code, name, started_at in entered.values_list("user", *of_event):
        entry: View = {"url": reverse("event", args=[code]), "name": name}
        agendas[user_id].events.append({**entry, "running": True} if started_at else entry)
    return agendas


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
