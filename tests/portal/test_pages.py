import re

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from accounts.models import LedgerRow, User
from battleship.actions import seats
from battleship.models import Match
from battleship.rules.options import Options
from chat.models import Message
from moderation.models import Report
from portal import environment
from profiles import leaderboards
from tests.battleship.matches import won
from trencadis.models import Puzzle
from trencadis.rules.board import SOLVED, Move, play


def test_pages_forbid_inline_scripts_and_templates_hold_none(client, db):
    policy = client.get("/")["Content-Security-Policy"]
    assert "script-src 'self'" in policy
    assert "unsafe" not in policy
    for template in (environment.ASSETS / "templates").rglob("*.html"):
        assert not re.search(
            r"<script(?![^>]* src=)|<style| style=| on\w+=", template.read_text()
        ), template


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(ValueError, 500, "We have been hit"), (OperationalError, 503, "try again")],
)
def test_a_fault_has_a_page_of_the_portals_own(
    client, db, monkeypatch, caplog, error, status, words
):
    def fail(at):
        raise error

    monkeypatch.setattr(leaderboards, "battleship", fail)
    client.raise_request_exception = False
    response = client.get("/leaderboard/")
    assert (response.status_code, words in response.text, "base.css" in response.text) == (
        status,
        True,
        True,
    )
    assert ("Traceback" in caplog.text) == (status == 500)


def test_a_wrong_host_or_a_missing_token_is_refused_in_words(client, db):
    assert "PORTAL_URL" in client.get("/", headers={"Host": "elsewhere.test"}).text
    client.handler.enforce_csrf_checks = True
    assert "That form has expired" in client.post("/matches/quick/").text


def test_the_operator_names_the_portal_and_its_manifest_has_icons(client, db, settings):
    settings.PORTAL_NAME = "Club <Nàutic>"
    assert "· Club &lt;Nàutic&gt;</title>" in client.get("/").text
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["name"] == "Club <Nàutic>"
    assert all(
        (environment.ASSETS / icon["src"].lstrip("/")).exists() for icon in manifest["icons"]
    )


def test_a_shared_link_has_its_own_title_and_description(client, ana, biel, now):
    replay = f"/matches/{won(ana, biel, now)}/replay/"
    invitation = f"/matches/{seats.create(user_id=ana.pk, options=Options(private=True), now=now)}/"
    puzzle = f"/trencadis/puzzles/{play(SOLVED, Move.parse('R5+'))}"
    previews = [
        dict(re.findall(r'og:(\w+)" content="([^"]+)', client.get(path).text))
        for path in (replay, invitation, puzzle)
    ]
    assert [preview["title"] for preview in previews] == [
        "ana against biel",
        "ana challenges you to Battleship",
        "Can you put this mosaic back?",
    ]
    assert len({preview["description"] for preview in previews}) == 3


def test_the_demo_plays_marked_samples_that_cannot_log_in_and_removes_them_again(client, db):
    User.objects.create_superuser("root")
    call_command("demo")
    assert Match.objects.filter(ending="sunk").count() * 2 == LedgerRow.objects.count() == 42
    assert not any(user.has_usable_password() for user in User.objects.filter(is_sample=True))
    assert client.get("/leaderboard/").text.count(">sample<") == 14
    with pytest.raises(CommandError, match="there already"):
        call_command("demo")
    call_command("demo", "--remove")
    assert [
        model.objects.count() for model in (User, Match, LedgerRow, Message, Puzzle, Report)
    ] == [1, 0, 0, 0, 0, 0]


def test_the_demo_leaves_a_portal_with_players_alone(ana):
    with pytest.raises(CommandError, match="has players"):
        call_command("demo")


@pytest.mark.parametrize(
    ("token", "header", "status"),
    [
        ("", "Bearer ", 404),
        ("secret", "", 401),
        ("secret", "Bearer sécret", 401),
        ("secret", "bearer secret", 200),
    ],
)
def test_the_metrics_take_the_operators_token(client, db, settings, token, header, status):
    settings.METRICS_TOKEN, settings.SIGNUP_CODE = token, "Class 4B"
    assert client.get("/metrics", headers={"Authorization": header}).status_code == status
