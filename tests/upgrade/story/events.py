"""An arena, a Swiss and a race, each once finished and once under way, and one still to come."""

from datetime import UTC, datetime, timedelta

from tests.upgrade.games import as_last_seen, win_puzzle
from tests.upgrade.gathering import Gathering, scores_in

QUICK = {"mode": "alternative", "turn_seconds": 300}
"""Each hit keeps the turn, and no turn runs out."""
LONG = {"minutes": 180}


def finish_and_plan(cast):
    organiser = cast.sign_up("Olga")
    players = [*map(cast.sign_up, ["Eloi", "Fina"]), cast.newcomer("Joan Vila")]

    arena = Gathering.organise(organiser, "Arena d'ahir", "arena", **QUICK).admit(*players)
    arena.attend(*players[:2]).do("start")
    arena.play_round(*players[:2])
    arena.do("end")

    swiss = Gathering.organise(organiser, "Suís d'ahir", "swiss", rounds=1, private="on", **QUICK)
    swiss.admit(*players).attend(*players).do("start")
    swiss.do("next")
    rows = swiss.until(phase="play")["standings"]
    paired = {row["name"] for row in rows if row["doing"] == "playing"}
    swiss.play_round(*(player for player in players if player.name in paired))

    race = Gathering.organise(organiser, "Cursa d'ahir", "race", rounds=1, difficulty=1)
    race.admit(*players).attend(*players).do("start")
    for player in players:
        win_puzzle(player.at_puzzle(race.next_game_of(player)))

    finished = {}
    for kind, event in {"arena": arena, "swiss": swiss, "race": race}.items():
        finished[kind] = {"code": event.code, "scores": scores_in(event.until(status="over"))}
        event.leave()

    starts_at = (datetime.now(UTC) + timedelta(days=20)).isoformat(timespec="minutes")
    planned = Gathering.organise(organiser, "Arena del mes", "arena", starts_at=starts_at, **QUICK)
    pin = planned.admit(*players[:2]).until()["pin"]
    return {"finished": finished, "planned": {"code": planned.code, "pin": pin}}


def leave_running(cast):
    organiser = cast["Olga"]
    return {
        "arena": _arena(
            organiser, *map(cast.sign_up, ["Gal·la", "Hug", "Isa"]), cast.newcomer("Pep Roc")
        ),
        "swiss": _swiss(
            organiser, *map(cast.sign_up, ["Ivet", "Kim", "Lluc"]), cast.newcomer("Rita Mas")
        ),
        "race": _race(organiser, cast.sign_up("Magí"), cast.newcomer("Tina Bosc")),
    }


def _arena(organiser, first, second, beaten, guest):
    """The first has won a match and is playing the second. The other two are away."""
    terms = {"board": "standard", "rated": "on", "chat": "free", **QUICK, **LONG}
    arena = Gathering.organise(organiser, "Arena d'avui", "arena", **terms)
    arena.admit(first, second, beaten, guest).attend(first, beaten).do("start")
    [game] = arena.next_matches(first, beaten)
    arena.leave(beaten)
    game.won_by(first)
    arena.attend(second)
    return _left_in_mid_match(arena, first, second)


def _swiss(organiser, *players):
    """In the first round of two."""
    swiss = Gathering.organise(organiser, "Suís d'avui", "swiss", rounds=2, **QUICK, **LONG)
    swiss.admit(*players).attend(*players).do("start")
    swiss.do("next")
    return _left_in_mid_match(swiss, *players)


def _left_in_mid_match(event, *players):
    left = []
    for game in event.next_matches(*players):
        for hit in (True, False, True):
            game.fire(hit)
        names = [player.name for player in game.players]
        left.append({**as_last_seen(game.code, game.wires[0]), "players": names})
    event.leave()
    return {"code": event.code, "matches": left, "scores": scores_in(event.until())}


def _race(organiser, solver, guest):
    """In the first round of two, which one has solved and the other has begun."""
    terms = {"rounds": 2, "difficulty": 1, "private": "on", **LONG}
    race = Gathering.organise(organiser, "Cursa d'avui", "race", **terms)
    race.admit(solver, guest).attend(solver, guest).do("start")
    win_puzzle(solver.at_puzzle(race.next_game_of(solver)))
    wire = guest.at_puzzle(code := race.next_game_of(guest))
    wire.send("shift", move="R5+", n=1)
    board = " ".join(wire.until(moves=1, status="playing")["board"])
    race.until(lambda state: "finished" in [row["doing"] for row in state["standings"]])
    return {
        "code": race.code,
        "racers": [solver.name, guest.name],
        "puzzle": {"code": code, "board": board},
    }
