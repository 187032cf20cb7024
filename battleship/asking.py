"""Ask the class: an event whose rounds are positions, and whose organiser sets the pace."""

from collections import Counter
from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from battleship.models import Question
from core.clock import Moment
from events.actions import phases
from events.formats.base import Format, Scene
from events.models import Entrant, Event, Pairing, Phase, Status
from events.roster import Roster
from events.rules.results import Outcome, Tallies, Tally, ranked

LEFT_ALONE_MS = 30 * 60_000
"""Then it ends, as its leader has gone on to something else."""


class Ask(Format):
    """A round shows how many have answered, then their answers, and then the chances."""

    name = "ask"
    label = _("Ask the class")
    scoring = _("Each answer scores its true chance of a hit, out of 100.")
    is_a_contest = False
    stage = "battleship/_ask_stage.html"
    board = "battleship/_ask_board.html"

    def standings(self, roster: Roster) -> list[Tally]:
        tallies = Tallies()
        for result in roster.results:
            if _is_revealed(roster.event, result.round):
                tallies[result.entrant].score += result.hits
                tallies[result.entrant].played += 1
        return ranked((tallies[each] for each in roster.entrants), lambda tally: ())

    def doing(self, event: Event, entrant: Entrant, outcome: Outcome | None) -> str:
        return "finished" if outcome else "waiting"

    def scene(self, event: Event) -> Scene:
        question = Question.objects.filter(event=event, round=event.round).first()
        if question is None or event.status != Status.RUNNING:
            return Scene({"question": None})
        given = event.pairings.filter(round=event.round, entrant__removed=False)
        answers = list(given.order_by("pk").values_list("entrant", "answer", "hits"))
        shown = {"sea": question.sea, "ships": question.sunk, "answered": len(answers)}
        if event.phase != Phase.PLAY:
            shown["choices"] = Counter(cell for _, cell, _ in answers)
        if event.phase == Phase.CHANCES:
            best = max((chance for *_, chance in answers), default=0)
            closest = [entrant for entrant, _, chance in answers if chance == best]
            shown |= {"heat": question.heat, "idea": question.idea, "closest": closest}
            shown |= {"closest_chance": best}
        own = {entrant: {"your_answer": cell} for entrant, cell, _ in answers}
        return Scene({"question": shown}, own)

    def begin(self, roster: Roster, now: Moment) -> None:
        self._ask_the_next(roster, now)

    def collect(self, roster: Roster, now: Moment) -> None:
        """An answer is a result at once."""

    def step(self, roster: Roster, now: Moment) -> None:
        if now.play - roster.event.phase_began_ms > LEFT_ALONE_MS:
            self.finish(roster, now)

    def go_on(self, roster: Roster, now: Moment) -> None:
        """A second press within a second is a double click, which would skip a step."""
        event = roster.event
        if now.play - event.phase_began_ms < 1000:
            return
        if event.phase != Phase.CHANCES:
            phases.enter(
                roster, Phase.ANSWERS if event.phase == Phase.PLAY else Phase.CHANCES, None, now
            )
        elif event.round < event.rounds:
            self._ask_the_next(roster, now)
        else:
            self.finish(roster, now)

    def end_round(self, roster: Roster, now: Moment) -> None:
        phases.enter(roster, Phase.ANSWERS, None, now)

    def end_games(self, roster: Roster, pairings: list[Pairing], now: Moment) -> None:
        """None is ever in play."""

    def hand_over(self, *, codes: Collection[str], from_id: int, to_id: int, now: Moment) -> None:
        """The answers are the entrant's, whoever that is."""

    def _ask_the_next(self, roster: Roster, now: Moment) -> None:
        roster.event.round += 1
        phases.enter(roster, Phase.PLAY, None, now)


def _is_revealed(event: Event, round_: int) -> bool:
    return round_ < event.round or event.phase == Phase.CHANCES or event.status == Status.OVER


FORMATS = [Ask]
