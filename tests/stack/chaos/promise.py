"""Whichever process dies or hangs: what must be true of what each client was shown."""

from collections import Counter
from itertools import pairwise

from django.db.models import Sum

from accounts.models import LedgerRow
from events.actions.change import read as read_event
from matches import table
from matches.models import Seat
from matches.rules.state import Ending
from tests.stack.chaos.faults import RECOVERY_SECONDS
from trencadis.actions.change import read
from trencadis.models import Puzzle

TOLD_WITHIN = 5
HARMLESS = {"not_your_turn", "stale_version", "already_started", "match_over", "game_over"}
"""The answers to a command that was sent again although it had arrived."""
AGREED_ENDINGS = (Ending.SUNK, Ending.WITHDRAWAL, Ending.TIME)
"""The last is an event's match that the organiser ends."""


def broken_in_match(code, captains, faults):
    battle = table.read(code).state
    stored = {(shot.by, str(shot.what)) for shot in battle.moves}
    states = [state for captain in captains for state in captain.states]
    if lost := {tuple(s["last_shot"].values()) for s in states if s["last_shot"]} - stored:
        yield f"shots that were shown are lost: {lost}"
    shooters = [battle.first.other, *(shot.by for shot in battle.moves)]
    if any(one is next_one for one, next_one in pairwise(shooters)) or any(battle.lapses):
        yield f"a turn was lost: {_around_a_lapse(captains, faults)}"
    if any(one.at > later.at for one, later in pairwise(battle.moves)):
        yield "its clock ran backwards"
    if battle.outcome and battle.outcome.ending not in AGREED_ENDINGS:
        yield f"it ended as {battle.outcome.ending}"
    if LedgerRow.objects.filter(match_code=code).count() != 2 * battle.moves_points:
        yield "its points did not move once"


def _around_a_lapse(captains, faults):
    """What happened in the half minute before it was shown, in seconds from then."""
    shown = [state for each in captains for state in each.states if state["timed_out"] is not None]
    if not shown:
        return "nobody was shown that"
    lapse = min(shown, key=lambda state: state["at"])
    loser = next(each for each in captains if each.state["you"] == lapse["timed_out"])
    events = [
        *((f.began, f"{f.kind} {f.victim}") for f in faults),
        *((f.ended, "mended") for f in faults),
        *((at, f"tries {url}") for at, url in loser.servers),
        *((at, "trouble") for at in loser.troubles),
        *((s["at"], f"turn {s['turn']}, {s['remaining_ms']} ms") for s in loser.states),
    ]
    recent = sorted((round(at - lapse["at"], 1), what) for at, what in events)
    return [f"seat {lapse['timed_out']}", *(event for event in recent if -30 < event[0] < 5)]


def broken_in_puzzle(code, tiler):
    puzzle = read(code)
    logged = puzzle.commands.order_by("pk").values_list("text", "at_ms")
    moves = [text for text, _ in logged if text[-1] in "+-"]
    if moves != tiler.moves[: len(moves)] or any(s["moves"] > len(moves) for s in tiler.states):
        yield "moves that were shown are lost, or were played twice"
    if puzzle.status == "lost":
        yield "it was lost on time"
    if any(one > later for (_, one), (_, later) in pairwise(logged)):
        yield "its clock ran backwards"


def broken_in_event(code, entrants, faults):
    """The standings are held against the games themselves, and not the event's copies of them."""
    event = read_event(code)
    if event.kind == "race":
        games = Puzzle.objects.filter(event_code=code)
        dealt = Counter(games.values_list("user", "code"))
        counted = Counter(games.filter(moves__gt=0).values_list("user", flat=True))
    else:
        seats = Seat.objects.filter(match__event_code=code)
        dealt = Counter(seats.values_list("user", "match__code"))
        unplayed = seats.filter(won=None).values("match").annotate(all=Sum("moves")).filter(all=0)
        played = seats.exclude(match__in=unplayed.values("match"))
        counted = Counter(played.values_list("user", flat=True))
    if (
        Counter(event.pairings.exclude(game_code="").values_list("entrant__user", "game_code"))
        != dealt
    ):
        yield "a game has no result, or has two"
    if +Counter({row["user"]: row["shown"]["played"] for row in event.standings}) != counted:
        yield f"its standings do not count each game once: {event.standings}, {counted}"
    if not counted:
        yield f"nobody played in this {event.kind}"
    if any(e.state["standings"] != [row["shown"] for row in event.standings] for e in entrants):
        yield "an entrant was not shown the final standings"
    for game in {game for entrant in entrants for game in entrant.games}:
        clients = [entrant.games[game] for entrant in entrants if game in entrant.games]
        if refusals := {code for client in clients for code in client.refusals} - HARMLESS:
            yield f"an entrant was refused: {refusals}"
        if event.kind != "race":
            yield from broken_in_match(game, clients, faults)
        elif any(state["moves"] > read(game).moves for state in clients[0].states):
            yield "moves that were shown are lost"


def broken_for_client(client, table_mates, faults, urls):
    if any(one["version"] > later["version"] for one, later in pairwise(client.states)):
        yield "a version fell"
    if client.longest_untold > TOLD_WITHIN:
        yield f"a command waited {client.longest_untold:.1f} s without a word"
    if refusals := set(client.refusals) - HARMLESS:
        yield f"it was refused: {refusals}"
    for at in client.troubles:
        recent = [f for f in faults if f.began <= at <= f.ended + RECOVERY_SECONDS]
        if not any(_affects(fault, table_mates, urls, at) for fault in recent):
            after = [f"{at - f.began:.1f} s after {f.kind} {f.victim}" for f in recent]
            yield f"it noticed what did not concern it: {after}"


def _affects(fault, clients, urls, until):
    """A server's fault affects the games that had a socket on it since the fault began."""
    for client in clients:
        for (since, url), (left, _) in pairwise([*client.servers, (until + 1, None)]):
            if url == urls.get(fault.victim) and since <= until and left >= fault.began:
                return True
    return fault.strikes_everybody
