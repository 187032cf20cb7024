"""What each viewer may see of an event. All that they share is encoded once a change."""

from django.urls import reverse

from events import access, games_list
from events.formats import format_of
from events.models import Entrant, Event, Status
from events.roster import Roster
from events.rules.results import Outcome
from events.standing_names import Row, named
from sockets.frames import encode

SHOWN_TO_ALL = 50


def standings_of(roster: Roster) -> list[Row]:
    """As they are stored. Only a row's `shown` part is for everybody."""
    event, kind, rows = roster.event, format_of(roster.event), []
    this_round = {each.entrant: each for each in roster.results if each.round == event.round}
    took_part = {each.entrant for each in roster.results if each.shows_presence}
    for tally in kind.standings(roster):
        entrant, game = roster.entrants[tally.entrant], roster.in_play.get(tally.entrant)
        result = this_round.get(entrant.pk) if event.round else None
        shown: Row = {
            "rank": tally.rank,
            "name": entrant.name or "Deleted player",
            "score": int(tally.score) if tally.score % 1 == 0 else tally.score,
            "played": tally.played,
            "id": entrant.pk,
            "doing": _doing(event, entrant, bool(game), result.outcome if result else None),
        }
        if not entrant.name:
            shown["deleted"] = True
        if event.bots:
            shown["bot"] = True
        shown |= kind.figures(event, tally, game, result)
        url = reverse(kind.game_route, args=[game.game_code]) if game else None
        in_class = {"membership": entrant.membership_id} if entrant.membership_id else {}
        rows.append({"shown": shown, "user": entrant.user_id, "url": url, **in_class})
        if event.group_id and kind.is_a_contest:
            rows[-1] |= {"of_group": entrant.of_group, "took_part": entrant.pk in took_part}
    return rows


def _doing(event: Event, entrant: Entrant, is_playing: bool, outcome: Outcome | None) -> str:
    if is_playing:
        return "playing"
    if event.status == Status.OVER:
        return ""
    if format_of(event).is_out(event, entrant.pk):
        return "out"
    if entrant.paused:
        return "paused"
    if event.status == Status.WAITING:
        return "waiting"
    if entrant.absent_since_ms is not None and not (outcome or event.turn_days):
        return "away"
    return format_of(event).doing(event, entrant, outcome)


class Bulletin:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.in_charge = access.in_charge_of(event)
        self._rows: list[Row] = event.standings
        self.names_pupils = any("membership" in row for row in self._rows)
        self.insiders = access.insiders(event) if self.names_pupils else set()
        self._by_user = {row["user"]: (place, row) for place, row in enumerate(self._rows)}
        self._for_outsiders = self._for_insiders = [encode(row["shown"]) for row in self._rows]
        if self.names_pupils:
            self._for_insiders = [encode(row["shown"]) for row in named([event])[0]]
        self._scene = format_of(event).scene(event)
        removed = event.entrants.filter(removed=True).exclude(name="").order_by("pk")
        self._for_organisers = {
            "removed": [
                {"id": pk, "name": in_class or name}
                for pk, name, in_class in removed.values_list("pk", "name", "membership__name")
            ],
            "latest": games_list.latest(event),
        }
        self._common = encode(
            {
                "version": event.version,
                "name": event.name,
                "kind": event.kind,
                "bots": event.bots,
                "status": event.status,
                "phase": event.phase or None,
                "round": event.round,
                "rounds": format_of(event).rounds_of(event),
                "starts_at": event.starts_at and event.starts_at.isoformat(),
                "weekly": event.weekly_at is not None,
                "turn_days": event.turn_days or None,
                "on_hold": event.on_hold,
                "locked": event.locked,
                "takes_newcomers": format_of(event).takes_newcomers(event),
                "entrants": len(event.standings),
                **self._scene.common,
            }
        )

    def entrant_of(self, user_id: int | None) -> int | None:
        _, own = self._by_user.get(user_id, (0, None))
        return own["shown"]["id"] if own else None

    def has(self, entrant_id: int) -> bool:
        return any(row["shown"]["id"] == entrant_id for row in self._rows)

    def addressed_to(self, user_id: int | None, now: int, frame_type: str = "state") -> str:
        event, (place, own) = self.event, self._by_user.get(user_id, (0, None))
        is_organiser, ends = user_id in self.in_charge, event.phase_ends_ms
        everybody = self._for_insiders if user_id in self.insiders else self._for_outsiders
        rows = everybody if is_organiser else everybody[: len(event.lineup) or SHOWN_TO_ALL]
        if own and place >= len(rows):
            rows = [*rows, everybody[place]]
        goes_on = event.next_code and (own or is_organiser)
        personal = encode(
            {
                "type": frame_type,
                "remaining_ms": None if ends is None else max(ends - now, 0),
                "pin": event.pin if is_organiser and event.status != Status.OVER else None,
                "you": own and own["shown"]["id"],
                "your_url": own and own["url"],
                "next_url": reverse("event", args=[event.next_code]) if goes_on else None,
                **(self._for_organisers if is_organiser else {}),
                **self._scene.own.get(own["shown"]["id"] if own else 0, {}),
            }
        )
        return f'{personal[:-1]},{self._common[1:-1]},"standings":[{",".join(rows)}]}}'
