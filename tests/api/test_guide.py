"""The README's bot and the manual's `curl`, run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hosting.environment import ASSETS
from matches.models import Match
from tests.api.programs import Program
from tests.battleship.matches import SHIPS
from tests.needs import need
from tests.people import unused
from tools.stack import Service, eventually

BOT = ASSETS / "examples/bot.py"


def follow(live, page, heading):
    """The shell blocks under a heading, with this server's address and an unused name."""
    section = (ASSETS / page).read_text().partition(f"## {heading}\n")[2].partition("\n## ")[0]
    script = "\n".join(re.findall(r"```sh\n(.*?)```", section, re.S))
    script = script.replace("http://127.0.0.1:8000", live.url).replace("deep-blue", unused("deep"))
    tools = Path(sys.executable).parent
    done = subprocess.run(
        ["bash", "-ec", script.replace(".venv/bin", str(tools))],
        cwd=ASSETS,
        env=live.server.env | {"PATH": f"{tools}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def running(live, bot, *task):
    command = [sys.executable, "-I", "-S", str(BOT), live.url, *task]
    return live.enter_context(Service(command, env={"PORTAL_TOKEN": bot.token}))


def test_the_example_is_short_and_is_served(live):
    assert len(BOT.read_text().splitlines()) < 100
    assert live.visitor().get("/api/bot.py").text == BOT.read_text()


def test_the_readme_leads_to_a_bots_mean_shots_beside_the_three_levels(live):
    printed = follow(live, "README.md", "Write a bot")
    own, *levels = re.findall(r"\d+\.\d", printed.splitlines()[-1])
    games = Match.objects.filter(is_target_practice=True, ending="sunk").order_by("-pk")[:5]
    assert float(own) == sum(game.seats.get(number=0).moves for game in games) / 5
    measured = re.findall(
        r"uniformly random \| 2,000 \| ([\d.]+)", (ASSETS / "docs/computer.md").read_text()
    )
    assert list(map(float, levels)) == pytest.approx(list(map(float, measured)), abs=0.051)


def test_the_manual_leads_from_nothing_to_a_finished_match_with_curl(live):
    need("curl")
    assert '"ending":"sunk"' in follow(live, "docs/api.md", "A match with curl").splitlines()[-1]


def test_the_example_accepts_challenges_slow_and_live(live):
    bot, person = Program.bot(live), Program.of(live, live.player().user)
    running(live, bot, "challenges")

    def accepted(**terms):
        url = "/challenges/" + person.open(f"/players/{bot.name}/challenge", **terms)
        eventually(lambda: person.get(url)["match_code"])
        return person.get(url)["match_code"]

    for terms in ({"turn_days": 1, "mode": "classic"}, {}):
        code = accepted(**terms)
        state, cells = person.give(code, "place", ships=SHIPS), iter(["A1", "A2", "A3"])
        while "".join(state["seats"][0]["sea"]).count(".") > 98:
            if state["turn"] == 0:
                state = person.give(code, "fire", cell=next(cells))
            else:
                state = person.state(code, after=state["version"])
        assert state["casual"]
    person.give(code, "withdraw")
    person.give(code, "rematch")
    code = eventually(lambda: person.state(code)["rematch_url"]).split("/")[2]
    person.give(code, "place", ships=SHIPS)
    eventually(lambda: person.state(code)["status"] == "playing")


def test_two_examples_finish_an_event(live):
    teacher = Program.of(live, live.player("teacher").user)
    code = teacher.open("/events", name="Cup", kind="swiss", rounds=1, bots=True)
    entrants = [running(live, Program.bot(live), "event", code) for _ in range(2)]
    eventually(lambda: teacher.get(f"/events/{code}")["entrants"] == 2)
    teacher.post(f"/events/{code}/start")
    live.wait(5)
    eventually(lambda: live.beat() or teacher.get(f"/events/{code}")["status"] == "over", 120)
    assert [each.process.wait(30) for each in entrants] == [0, 0]
    assert [row["score"] for row in teacher.get(f"/events/{code}")["standings"]] == [1, 0]
    assert all(re.search(r"^1\. \S+: 1\n2\. \S+: 0$", each.log, re.M) for each in entrants)


def test_the_example_says_why_it_is_refused(live):
    stranger = running(live, Program(live, token="portal_0"), "computer")
    assert stranger.process.wait(30) == 1
    assert stranger.log.strip().startswith("That token is mistyped")


def test_the_example_says_what_it_can_play(live):
    teacher = Program.of(live, live.player("teacher").user)
    race = teacher.open("/events", name="Race", kind="race", bots=True)
    bots = [running(live, Program.bot(live), "event", each) for each in (race, "123456")]
    assert [each.process.wait(30) for each in bots] == [1, 1]
    assert ("That is a race" in bots[0].log, "A PIN is for people" in bots[1].log) == (True, True)
