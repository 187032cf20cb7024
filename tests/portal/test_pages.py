import re

import pytest
from django.db import OperationalError

from accounts import rankings
from hosting import environment
from hosting.site.scripts import script
from matches.actions import seats
from matches.rules.options import Options
from tests.battleship.matches import won
from trencadis.rules.board import SOLVED, Move, play


def test_pages_forbid_inline_scripts_and_templates_hold_none(client, db):
    policy = client.get("/")["Content-Security-Policy"]
    assert "script-src 'self'" in policy
    assert "unsafe" not in policy
    for template in (environment.ASSETS / "templates").rglob("*.html"):
        assert not re.search(
            r"<script(?![^>]* src=)|<style| style=| on\w+=[\"']", template.read_text()
        ), template


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(ValueError, 500, "We have been hit"), (OperationalError, 503, "try again")],
)
def test_a_fault_has_a_page_of_the_portals_own(
    client, db, monkeypatch, caplog, error, status, words
):
    def fail(*_):
        raise error

    monkeypatch.setattr(rankings.Ranking, "rows", fail)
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


def test_a_script_is_named_with_all_that_it_imports_at_any_depth_and_each_once():
    first, *ahead = re.findall(r'(?:src|href)="/static/(.+?)"', script("trencadis/game.js"))
    assert first == "trencadis/game.js"
    assert {"trencadis/board.js", "portal/stage.js", "portal/stepper.js"} <= set(ahead)
    assert len(ahead) == len(set(ahead))
    assert "trencadis/levels.js" not in ahead
