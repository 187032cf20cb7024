"""Trencadís, its lessons, and Battleship's exercises."""

from tests.upgrade.games import win_puzzle, win_with_hints
from tests.upgrade.story.cast import code_in


def win_a_level_and_the_daily(player):
    paths = {"won level": "/trencadis/levels/1/", "daily": "/trencadis/daily/"}
    won = {}
    for name, path in paths.items():
        won[name] = {"code": player.follow(path, as_guest="on")}
        win_puzzle(player.at_puzzle(won[name]["code"]))
    return won


def play(player):
    puzzles = win_a_level_and_the_daily(player)
    for name, path in {"free": "/trencadis/free/", "level": "/trencadis/levels/3/"}.items():
        code = player.follow(path)
        wire = player.at_puzzle(code)
        wire.send("shift", move="R4+", n=1)
        puzzles[name] = {"code": code, "board": " ".join(wire.until(moves=1)["board"])}
    return puzzles


def learn(player, match):
    win_with_hints(player.at_puzzle(player.follow("/trencadis/lessons/1/")))
    lesson = player.follow("/trencadis/lessons/1/")
    wire = player.at_puzzle(lesson)
    board = " ".join(wire.state["board"])
    wire.close()

    choice = {"difficulty": 3, "time_mode": "attack", "limited_moves": "on", "incognitus": "on"}
    wire = player.at_puzzle(player.follow("/trencadis/random/", **choice))
    wire.send("shift", move="C5+", n=1)
    wire.send("abandon")
    wire.until(status="abandoned")
    wire.close()

    analysis = player.get(f"/matches/{match}/analysis/").json()
    # Only a position with a clear best shot makes an exercise.
    tries = (player.post(f"/matches/{match}/shots/{step}/") for step in range(1, 10))
    answered = code_in(next(each for each in tries if each.is_redirect).headers["location"])
    verdict = player.post(f"/battleship/best-shot/{answered}/", cell="E5").json()
    return {
        "lesson": {"code": lesson, "board": board},
        "analysis": analysis,
        "answered": {"code": answered, "verdict": verdict},
        "unanswered": player.follow("/battleship/best-shot/"),
    }
