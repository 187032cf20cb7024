"""What a token is, what it cannot do, and what ends it."""

import re

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts import tokens
from accounts.actions import programs
from accounts.models import Sanction, Token, User
from accounts.refusals import BadToken
from api.root import document
from core import clock
from matches.table import read
from moderation.actions import players, team
from sockets.models import Visit
from tests import blank
from tests.api.programs import Program, refusal
from tests.battleship.matches import SHIPS, Duel
from tests.live import Live, using_database
from tests.pages import words_of
from tests.people import PASSWORD, moderator, unused

BY_HAND = (403, "played_by_hand")


def secret_in(page):
    return re.search(r"portal_\w{48}", page.text)[0]


def routes(wanted):
    """Each route's address, with any value for its parameters."""
    values = {"code": "abcdefghjk", "name": "ana", "board": "bots", "number": 1, "control": "end"}
    for path, methods in document()["paths"].items():
        if wanted in methods:
            yield path.removeprefix("/api").format(**values)


def test_a_token_is_named_shown_once_and_stored_hashed(client, ana, biel):
    client.force_login(ana)
    made = client.post("/accounts/programs/tokens/", {"name": " my  <b>laptop "})
    secret, page = secret_in(made), client.get("/accounts/programs/")
    assert "no-store" in made["Cache-Control"]
    assert "my <b>laptop read-only" in words_of(page)
    assert secret not in page.text + str(Token.objects.values().get())
    assert secret not in client.get("/accounts/data/").text
    assert client.get("/accounts/data/").json()["tokens"][0]["name"] == "my <b>laptop"

    again = client.post("/accounts/programs/tokens/", {"name": "My <b>laptop"})
    assert "has that name already" in words_of(again)
    revoke = f"/accounts/programs/tokens/{Token.objects.get().pk}/revoke/"
    client.force_login(biel)
    client.post(revoke)
    assert tokens.behind(secret, timezone.now()).user == ana
    client.force_login(ana)
    assert [client.post(revoke).status_code for _ in range(2)] == [302, 302]
    with pytest.raises(BadToken):
        tokens.behind(secret, timezone.now())


def test_a_guest_has_none(client, db):
    client.post("/accounts/guest/")
    for path, fields in {"tokens": {"name": "x"}, "bots": {"bot_name": "xx"}}.items():
        assert client.post(f"/accounts/programs/{path}/", fields).status_code == 403
    assert not Token.objects.exists()


@pytest.mark.patient
def test_the_operator_makes_and_ends_tokens_and_bots(ana, capsys):
    def last_line(*command):
        call_command(*command)
        return capsys.readouterr().out.splitlines()[-1]

    def behind(*command):
        return tokens.behind(last_line(*command), timezone.now())

    assert (behind("token", " ANA").user, behind("token", "ana").may_play) == (ana, True)
    assert not behind("token", "ana", "--read-only").may_play
    assert (bot := behind("bot", "deep").user).is_bot
    assert (bot.owner, behind("bot", "blue", "--owner", "ana").user.owner) == (None, ana)
    for _ in range(programs.MOST_TOKENS - 3):
        last_line("token", "ana")
    for command, cause in {
        "token ana": "at most 20",
        "token nobody": "No player",
        "bot Deep": "taken",
        "bot a/b": "letters",
        "bot other --owner deep": "Only a person",
    }.items():
        with pytest.raises(CommandError, match=cause):
            call_command(*command.split())
    last_line("token", "ana", "--revoke")
    assert not ana.tokens.exists()


def test_a_cookie_is_nothing_to_the_api_and_a_token_nothing_to_the_pages(live):
    person = live.player()
    team.appoint(player=person.user, at=timezone.now())
    assert refusal(person.get("/api/me")) == (401, "login_required")
    assert Program(live, token="portal_0").denied("/matches") == (401, "bad_token")

    holder = live.visitor()
    holder.http.headers.update(Program.of(live, person.user).headers)
    before = User.objects.filter(pk=person.user.pk).values().get()
    assert person.get("/admin/").status_code == 200
    for page in ("/admin/", "/accounts/", "/accounts/data/", "/accounts/programs/"):
        assert "login" in holder.get(page).headers["location"]
    fields = {"password": PASSWORD, "oldpassword": PASSWORD, "chat": "off", "name": "more"}
    for page in ("delete", "password/change", "email", "chat", "programs/tokens", "programs/bots"):
        assert "login" in holder.post(f"/accounts/{page}/", **fields).headers["location"]
    assert User.objects.filter(pk=person.user.pk).values().get() == before
    assert person.user.tokens.count() == 1


def test_a_bearer_does_not_let_another_site_use_a_players_cookie(live):
    person = live.player()
    with pytest.raises(InvalidStatus):
        person.socket("/ws/me/", origin="http://elsewhere.example", Authorization="Bearer x")
    assert person.socket("/ws/me/", Authorization="Bearer of-a-proxy").next("me")


def test_a_read_only_token_changes_nothing(live):
    person = live.player()
    reader, code = Program.of(live, person.user, may_play=False), person.create_match(casual="on")
    assert {reader.refused(path) for path in routes("post")} == {(403, "read_only_token")}
    assert reader.state(code, after=0)["you"] == 0

    wire = reader.socket(f"/ws/matches/{code}/?follow=me")
    assert not wire.until()["seats"][0]["connected"]
    assert wire.refused("withdraw") == wire.refused("chat", text="hi") == "read_only_token"
    assert not Visit.objects.filter(user_id=person.user.pk).exists()
    puzzle = person.follow("/trencadis/levels/1/")
    assert reader.denied(f"/puzzles/{puzzle}") == (403, "read_only_token")
    with pytest.raises(InvalidStatus):
        reader.socket(f"/ws/trencadis/{puzzle}/")


def test_a_persons_token_cannot_get_into_a_rated_match(live):
    ana, biel = live.player("ana"), live.player("biel")
    script = Program.of(live, ana.user)
    offer = biel.follow(f"/players/{ana.name}/challenge/", mode="classic", turn_days=1)
    for path in (
        "/matches",
        "/matches/quick",
        f"/matches/{biel.create_match()}/join",
        f"/players/{biel.name}/challenge",
        f"/challenges/{offer}/accept",
        "/puzzles/daily",
    ):
        assert script.refused(path) == BY_HAND, path
    assert not ana.user.seats.exists()

    code = script.open(f"/matches/{biel.create_match(casual='on')}/join")
    assert script.give(code, "place", ships=SHIPS)["seats"][1]["placed"]


def test_nor_play_one_that_its_person_sat_down_to(live):
    duel = Duel.seat(live).start()
    script = Program.of(live, duel.players[duel.state["turn"]].user)
    wire = script.socket(f"/ws/matches/{duel.code}/")
    for frame in ({"type": "fire", "cell": "A1"}, {"type": "withdraw"}):
        assert script.refused(f"/matches/{duel.code}/commands", **frame) == BY_HAND
        assert wire.refused(**frame) == BY_HAND[1]
    assert not read(duel.code).state.moves
    assert script.give(duel.code, "sync")["status"] == "playing"
    assert (
        script.denied("/puzzles/" + duel.players[duel.state["turn"]].follow("/trencadis/daily/"))
        == BY_HAND
    )


@pytest.mark.parametrize("kind", ["arena", "race"])
def test_nor_an_event(live, kind):
    ana, biel = live.player("ana"), live.player("biel")
    script, code = Program.of(live, ana.user), ana.follow("/events/new/", name="Club", kind=kind)
    assert script.refused(f"/events/{code}/join") == BY_HAND
    for each in (ana, biel):
        each.follow(f"/events/{code}/join/")
    assert script.get(f"/events/{code}", after=0)["you"]
    assert not Visit.objects.filter(user_id=ana.user.pk).exists()

    wires = [each.socket(f"/ws/events/{code}/") for each in (ana, biel)]
    ana.follow(f"/events/{code}/start/")
    live.wait(5)
    url = wires[0].until(lambda state: state["your_url"])["your_url"]
    url = url.replace("trencadis/games", "puzzles") + "commands"
    assert script.refused(url, type="withdraw" if kind == "arena" else "abandon") == BY_HAND
    ana.follow(f"/events/{code}/end/")


def revoke(person, program):
    person.follow(f"/accounts/programs/tokens/{program.user.tokens.get().pk}/revoke/")


def ban(person, program):
    players.sanction(
        moderator=moderator(unused("mod")),
        player=person.user,
        kind=Sanction.Kind.BAN,
        lasts=None,
        reason="spam",
        now=clock.now(),
    )


def change_password(person, program):
    new = dict.fromkeys(["password1", "password2"], "another tide of words")
    person.follow("/accounts/password/change/", oldpassword=PASSWORD, **new)


def delete(person, program):
    person.follow("/accounts/delete/", password=PASSWORD)


@pytest.mark.parametrize("whose", ["own", "bot's"])
@pytest.mark.parametrize("ending", [revoke, ban, change_password, delete])
def test_a_token_stops_at_once_wherever_it_is_in_use(live, ending, whose):
    person = live.player()
    program = Program.of(live, person.user) if whose == "own" else Program.bot(live, person.user)
    asked = program.waiting("/me", program.get("/me")["version"], "portal")
    wire = program.socket("/ws/me/")
    wire.next("me")

    ending(person, program)

    expected = (403, "banned") if ending is ban else (401, "bad_token")
    assert program.denied("/me") == refusal(asked.result(3)) == expected
    assert wire.next("error", seconds=3)["code"] == expected[1]
    with pytest.raises(ConnectionClosed):
        wire.receive()
    with pytest.raises(InvalidStatus):
        program.socket("/ws/me/")


def test_a_password_that_the_operator_sets_ends_it_too(ana):
    secret = programs.make_token(user=ana, name="", at=timezone.now())
    ana.set_password(PASSWORD)
    ana.save()
    with pytest.raises(BadToken):
        tokens.behind(secret, timezone.now())
    assert tokens.kept_by(ana) == []


@pytest.fixture(scope="module")
def closed_server(postgres):
    database = blank.database(postgres, "api")
    with blank.portal(DATABASE_URL=database, PORTAL_SIGNUP_CODE="tide") as server:
        yield server


@pytest.fixture
def closed(closed_server, django_db_blocker):
    """It has its rate limits too."""
    with using_database(closed_server, django_db_blocker), Live(closed_server) as portal:
        yield portal


@pytest.mark.slow
def test_a_closed_portal_is_closed_here_as_well(closed):
    stranger, member = Program(closed), Program.of(closed, closed.player(code="tide").user)
    everything = [*routes("get"), "/openapi.json"]
    assert {stranger.denied(path) for path in everything} == {(401, "login_required")}
    assert stranger.http.get("/docs").status_code == 302
    assert member.get("/leaderboards/battleship")["items"] == []
    assert member.socket("/ws/me/").next("me")


@pytest.mark.slow
def test_a_token_has_a_rate_and_is_told_when_to_return(closed):
    hasty, other = Program.bot(closed), Program.bot(closed)
    answers = (hasty.http.get("/leaderboards/none") for _ in range(5000))
    answer = next(each for each in answers if each.status_code != 400)
    assert refusal(answer) == (429, "rate_limited")
    assert (answer.headers["Retry-After"], "40 a second" in answer.text) == ("1", True)
    assert other.get("/me")["name"] == other.name

    answers = [other.http.post("/matches") for _ in range(21)]
    assert [each.status_code for each in answers] == [200] * 20 + [429]
    assert answers[-1].headers["Retry-After"] == "60"


@pytest.mark.slow
def test_many_short_matches_do_not_use_up_a_tokens_lines(closed):
    bot = Program.bot(closed)
    for _ in range(30):
        bot.give(bot.open("/matches/computer", pause=False, fires=False), "place", ships=SHIPS)
