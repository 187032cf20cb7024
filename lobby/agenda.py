"""All that waits for a player, as `/ws/me/` tells it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from battleship import pairing
from battleship.models import Seat
from battleship.perspective import View
from sockets import clock
from sockets.clock import Moment


@dataclass(slots=True)
class Agenda:
    matches: dict[str, View]
    rematches: list[View] = field(default_factory=list)
    search: View | None = None

    @property
    def frame(self) -> View:
        return {
            "type": "me",
            "matches": list(self.matches.values()),
            "rematches": self.rematches,
            "search": self.search,
            "challenges": [],
        }


def matches_of(user_ids: Collection[int]) -> dict[int, dict[str, View]]:
    """Each player's unfinished matches, by code."""
    matches: dict[int, dict[str, View]] = {user_id: {} for user_id in user_ids}
    seats = Seat.objects.filter(user__in=user_ids, active=True).order_by("pk")
    for user_id, number, code, status, turn, computer in seats.values_list(
        "user", "number", "match__code", "match__status", "match__turn", "match__computer"
    ):
        url = reverse("match", args=[code])
        matches[user_id][code] = {"url": url, "status": status, "your_turn": turn == number}
        if computer:
            matches[user_id][code]["computer"] = computer
    return matches


def of_each(user_ids: Collection[int]) -> dict[int, Agenda]:
    agendas = {user_id: Agenda(matches) for user_id, matches in matches_of(user_ids).items()}
    offers = Seat.objects.filter(
        match__rematch_offered_by__isnull=False,
        number=F("match__rematch_offered_by"),
        match__seats__user__in=user_ids,
    )
    for to, by, name, code in offers.order_by("pk").values_list(
        "match__seats__user", "user", "user__username", "match__code"
    ):
        if to != by:
            agendas[to].rematches.append({"url": reverse("match", args=[code]), "from": name})
    now = Moment(timezone.now(), clock.reckoned())
    for user_id, opponent in pairing.searches_of(user_ids, now).items():
        agendas[user_id].search = {"opponent": opponent}
    return agendas
