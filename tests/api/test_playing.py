"""Playing by HTTP alone."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection
from django.utils import timezone

from api import polls
from api.actions import receipts
from api.models import Receipt
from api.schemas.events import EventState
from api.schemas.players import Me
from battleship.rules.grid import CELLS
from battleship.shapes import FinishedMatch
from core import clock
from core.clock import Moment
from matches.models import Match
from matches.rules import turns
from matches.rules.state import Side
from matches.table import read
from tests.api.programs import Program, checked, play_out, refusal, seated, start
from tests.battleship.matches import SHIPS, conceded
from tools.stack import eventually
from trencadis.shapes import PuzzleState


@pytest.fixture
def bots(live):
    return Program.bot(live), Program.bot(live)


def test_two_programs_play_a_match_and_read_it_back(live, bots):
    host, guest = bots
    code = host.open(mode=" Classic", turn_seconds="300")
    listed = next(each for each in guest.get("/matches")["items"] if each["code"] == code)
    assert (listed["host"]["name"], listed["casual"]) == (host.name, False)
    assert guest.open(f"/matches/{code.upper()}/join/") == code

    last = play_out(code, host, guest)

    assert (last["winner"], last["ending"]) == (0, "sunk")
    answer = Program(live).http.get(f"/players/{guest.name.upper()}/matches")
    [record] = (checked(json.loads(line), FinishedMatch) for line in answer.text.splitlines())
    assert [seat["ships"] for seat in record["seats"]] == [SHIPS, SHIPS]
    assert record["shots"][-1]["cell"] == last["last_shot"]["cell"]
    assert record["shots"][-1]["ms"] > record["shots"][0]["ms"]


def test_a_waiting_request_is_presence_and_is_answered_by_the_next_change(live, settings):
    settings.POLL_LINGER_SECONDS = 1
    person, bot = live.player(), Program.bot(live)
    code = person.create_match(casual="on")
    bot.post(f"/matches/{code}/join")
    page = person.at_match(code)
    assert not bot.state(code)["seats"][1]["connected"]

    arrived = bot.state(code, after=0)
    assert page.until(version=arrived["version"])["seats"][1]["connected"]
    asked = bot.waiting(f"/matches/{code}", arrived["version"], f"match.{code}")
    assert not asked.done()
    page.send("place", ships=SHIPS)

    assert checked(asked.result(5).json())["seats"][0]["placed"]
    page.until(lambda state: not state["seats"][1]["connected"], seconds=30)


def test_waiting_requests_hold_no_thread_or_connection_and_end_with_the_same_state(bots, settings):
    settings.POLL_WAIT_SECONDS = 4
    host, guest = bots
    code = seated(host, guest)
    version = host.state(code, after=0)["version"]
    [poll] = [each for own in polls._of_caller.values() for each in own.values()]

    def held():
        threads = [each for each in threading.enumerate() if not each.name.startswith("asking")]
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE datname = 'in_process'")
            return len(threads), cursor.fetchone()[0]

    before = held()
    with ThreadPoolExecutor(60, "asking") as threads:
        asked = [threads.submit(host.state, code, after=version) for _ in range(60)]
        eventually(lambda: poll.requests == 60)
        host.get("/me")
        assert all(now < then + 15 for now, then in zip(held(), before, strict=True))
        assert not any(each.done() for each in asked)
        assert {each.result()["version"] for each in asked} == {version}


def test_one_whose_turn_has_come_back_before_they_ask_again_is_not_kept_waiting(bots, settings):
    settings.POLL_WAIT_SECONDS = 3600
    code = seated(*bots, turn_days=1, mode="classic")
    first = start(code, *bots)["turn"]
    before = bots[first].get("/me")
    for side in (first, 1 - first):
        bots[side].give(code, "fire", cell="A1")

    again = bots[first].get("/me", after=before["version"])
    assert again["matches"] == before["matches"]
    assert again["version"] != before["version"]


def test_a_command_sent_again_with_its_key_counts_once(live, bots):
    code = seated(*bots, mode="salvo")
    shooter = bots[start(code, *bots)["turn"]]

    def fire(cell, key="one"):
        body, headers = {"type": "fire", "cell": cell}, {"Idempotency-Key": key}
        return shooter.http.post(f"/matches/{code}/commands", json=body, headers=headers)

    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(fire, ["A1"] * 6))
    assert {(each.status_code, each.text) for each in answers} == {(200, answers[0].text)}
    assert refusal(fire("A2")) == (409, "key_reused")
    assert refusal(fire("A1", key="two")) == (409, "already_fired")
    assert fire("A2", key="two").is_success  # A refusal does not use a key up.
    assert len(read(code).state.moves) == 2

    receipts.clear_old(now=Moment(timezone.now() + receipts.KEPT, 0))
    assert not Receipt.objects.exists()


def test_so_does_opening_a_match_or_saying_a_line(live, bots):
    bot, other = bots
    headers = {"Idempotency-Key": "same"}
    codes = [each.http.post("/matches", headers=headers).json()["code"] for each in (bot, *bots)]
    assert codes[0] == codes[1] != codes[2]
    assert Match.objects.filter(seats__user=bot.user).count() == 1
    for _ in range(2):
        line = {"type": "chat", "text": "hello"}
        said = other.http.post(
            f"/matches/{codes[2]}/commands", json=line, headers={"Idempotency-Key": "line"}
        )
        checked(said.json())
    assert other.user.messages.count() == 1


def test_the_computer_can_do_without_its_pause(live):
    bot = Program.bot(live)
    code = bot.open("/matches/computer", level="easy", pause=False)
    state, targets = bot.give(code, "place", ships=SHIPS), iter(CELLS)
    while len(read(code).state.moves) < 20:
        if state["turn"] == 0:
            state = bot.give(code, "fire", cell=str(next(targets)))
        else:
            state = bot.state(code, after=state["version"])
    thinking = replace(read(code).state, turn=Side.JOINER)
    assert turns.computer_moves_at(thinking) == thinking.turn_began_at
    assert bot.refused("/matches/computer") == (409, "already_in_match")


def test_in_target_practice_it_never_fires_and_a_new_one_replaces_the_last(live):
    bot = Program.bot(live)
    left = bot.open("/matches/computer", fires=False)
    code = bot.open("/matches/computer", fires=False)
    assert bot.state(left)["ending"] == "cancelled"
    assert bot.give(code, "place", ships=SHIPS)["turn"] == 0
    assert [bot.give(code, "fire", cell=cell)["turn"] for cell in ("A1", "J10")] == [0, 0]


def test_leaving_a_private_match_is_answered_with_nothing(live, bots):
    host, guest = bots
    code = seated(host, guest, private=True)
    assert guest.post(f"/matches/{code}/commands", type="withdraw") is None
    for each in (guest, Program(live)):
        assert each.denied(f"/matches/{code}") == (404, "not_found")
        assert each.denied(f"/matches/{code}", after=0) == (404, "not_found")


def test_a_program_waits_for_a_challenge_and_answers_it(live, bots):
    maker, target = bots
    idle = checked(target.get("/me"), Me)
    assert (idle["name"], idle["bot"], idle["challenges"]) == (target.name, True, [])
    asked = target.waiting("/me", idle["version"], "portal")

    made = maker.post(f"/players/{target.name}/challenge", turn_days=2)

    assert (made["mode"], made["turn_seconds"]) == ("salvo", 2 * 86400)
    [offer] = checked(asked.result(5).json(), Me)["challenges"]
    assert offer == {"url": f"/challenges/{made['code']}/", "from": maker.name, "bot": True}
    assert target.get("/challenges")["items"] == [made]
    assert Program.bot(live).denied(offer["url"]) == (404, "not_found")
    code = target.open(offer["url"] + "accept")
    assert maker.get(offer["url"])["match_code"] == code
    assert checked(maker.get("/me"), Me)["matches"][0]["url"] == f"/matches/{code}/"
    assert maker.state(code)["status"] == "placing"

    for who, answer, status in ((maker, "cancel", "cancelled"), (target, "decline", "declined")):
        url = "/challenges/" + maker.open(f"/players/{target.name}/challenge")
        who.post(f"{url}/{answer}")
        assert maker.get(url)["status"] == status


@pytest.mark.parametrize("kind", ["arena", "swiss", "race"])
def test_a_program_runs_an_event_and_waiting_entrants_are_paired(live, bots, kind):
    teacher = Program.of(live, live.player("teacher").user)
    url = "/events/" + teacher.open("/events", name="Bots 101", kind=kind, bots=True)
    assert bots[0].denied(url) == (404, "not_found")
    for bot in bots:
        bot.post(f"{url}/join")
        state = checked(bot.get(url, after=0), EventState)
    assert bots[0].refused(f"{url}/start") == (403, "not_the_organiser")
    teacher.post(f"{url}/start")
    teacher.post(f"{url}/next")
    while not state["your_url"]:
        live.wait(5)
        bots[0].get(url, after=0)
        state = checked(bots[1].get(url, after=state["version"]), EventState)

    game = bots[1].get(state["your_url"].replace("trencadis/games", "puzzles"))
    assert game["status"] == ("playing" if kind == "race" else "placing")
    teacher.post(f"{url}/end")
    assert {row["name"] for row in bots[0].get(f"{url}/standings")["items"]} == {
        bot.name for bot in bots
    }
    assert bots[0].get("/events")["items"][0]["status"] == "over"
    assert url[8:] not in {each["code"] for each in Program(live).get("/events")["items"]}


def test_a_program_solves_a_puzzle(live, bots):
    bot, other = bots
    url = "/puzzles/" + bot.open("/puzzles/random", difficulty=1, time_mode="free")
    state = checked(bot.get(url), PuzzleState)
    assert other.denied(url) == (404, "not_found")
    checked(bot.post(f"{url}/commands", type="coach"), PuzzleState)
    while state["status"] == "playing":
        move = checked(bot.post(f"{url}/commands", type="hint"), PuzzleState)["advice"]["move"]
        state = bot.post(f"{url}/commands", type="shift", move=move, n=state["moves"] + 1)
    assert [each["status"] for each in bot.get("/puzzles")["items"]] == ["won"]
    assert bot.refused("/puzzles/levels/50")[1] == "level_locked"


def test_lists_are_paged(live, bots):
    host, guest = bots
    codes = [conceded(host.user, guest.user, clock.now(), casual=True) for _ in range(27)]
    first = host.http.get(f"/players/{host.name}/matches")
    second = host.http.get(first.url.join(first.links["next"]["url"]))
    lines = (first.text + second.text).splitlines()
    assert [json.loads(line)["code"] for line in lines] == codes[::-1]
    assert "Link" not in second.headers

    for _ in range(26):
        bot = Program.bot(live, name=host.name)
    pages = [host.get("/players", q=host.name, page=number) for number in (1, 2, 3)]
    assert [(len(each["items"]), each["next_page"]) for each in pages] == [
        (25, 2),
        (2, None),
        (0, None),
    ]
    assert bot.name in {player["name"] for each in pages for player in each["items"]}
    assert host.get("/leaderboards/bots", page=999) == {"items": [], "next_page": None}


@pytest.mark.parametrize(
    ("request_line", "body", "status", "code", "words"),
    [
        ("POST /matches", "{'casual': true}", 400, "bad_json", "double quotes"),
        ("POST /matches", b"\xff", 400, "bad_json", "JSON object"),
        ("POST /matches", '{"turn_seconds": 2}', 400, "bad_field", "turn_seconds"),
        ("POST /matches", '{"casual": "no"}', 400, "bad_field", "boolean"),
        ("POST /matches", '{"mode": ["salvo"]}', 400, "bad_field", "mode"),
        ("POST /matches", " " * 70_000, 413, "too_large", "65536"),
        ("POST /events", '{"kind": "swiss"}', 400, "bad_field", "name"),
        ("POST /matches/OWN/commands", '{"type": "jump"}', 400, "unknown_type", "fire"),
        ("POST /matches/OWN/commands", '{"type": "fire"}', 400, "bad_field", "cell"),
        ("POST /matches/OWN/commands", '{"type": "start"}', 409, "no_guest", ""),
        ("GET /matches/OWN?after=soon", "", 400, "bad_field", "after"),
        ("GET /matches/abcdefghjk?after=1", "", 404, "not_found", "code"),
        ("GET /players/%00", "", 404, "not_found", "name"),
        ("GET /nowhere", "", 404, "not_found", "/api/docs"),
        ("DELETE /me", "", 405, "wrong_method", "GET"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_answered_in_json_with_its_cause(
    live, request_line, body, status, code, words
):
    bot = Program.bot(live)
    method, path = request_line.replace("OWN", bot.open(private=True)).split()
    answer = bot.http.request(method, path, content=body)
    assert refusal(answer) == (status, code)
    assert words in answer.json()["message"]


def test_a_refusal_is_in_the_callers_language(live):
    answer = Program(live).http.get("/me", headers={"Accept-Language": "es"})
    assert answer.json()["message"].startswith("Envía un token")
