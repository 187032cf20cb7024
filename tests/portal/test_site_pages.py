"""Privacy, terms, contact, and what search engines are told."""

from urllib.robotparser import RobotFileParser

import pytest

from accounts.models import User
from matches.actions import seats
from matches.rules.options import Options
from tests.battleship.matches import won
from tests.moderation.desk import signed_in
from tests.pages import words_of
from tests.people import moderator
from trencadis.rules.board import SOLVED, Move, play

PAGES = ("/privacy/", "/terms/", "/contact/")
WRITE = "/admin/flatpages/flatpage/add/"


@pytest.fixture
def root(db):
    return signed_in(User.objects.create_superuser("root"))


def test_the_pages_are_linked_from_the_footer_and_sign_up_even_on_a_closed_portal(
    client, db, settings
):
    settings.SIGNUP_CODE = "Class 4B"
    form, footer = client.get("/accounts/signup/").text.split("<footer")
    for path in PAGES:
        assert (path in form, path in footer, client.get(path).status_code) == (True, True, 200)


def test_until_it_is_written_the_privacy_page_gives_the_real_times(client, db, settings):
    settings.SESSION_COOKIE_AGE = 14 * 24 * 60 * 60
    words = words_of(client.get("/privacy/"))
    assert "For 30 days: what you write in the lobby's chat" in words
    assert "For 14 days from its last use, or until you log out" in words


def test_a_superuser_writes_a_page_in_one_language_or_several(client, root):
    def read(language):
        return client.get("/terms/", headers={"Accept-Language": language}).text

    text = "## Normes\n<script>x</script> [clic](javascript:x) [web](https://example.org)"
    assert root.post(WRITE, {"url": "/terms/ca/", "content": text}).status_code == 302
    assert '<div class="prose stack" lang="ca"><h2>Normes</h2>' in read("en")
    assert ("<script>x" in read("ca"), 'href="javascript' in read("ca")) == (False, False)
    assert 'href="https://example.org"' in read("ca")
    root.post(WRITE, {"url": "/terms/es/", "content": "Reglas"})
    assert ("Reglas" in read("es"), "Normes" in read("ca")) == (True, True)
    assert "written already" in root.post(WRITE, {"url": "/terms/es/", "content": "Otra"}).text


def test_the_owner_is_led_to_write_the_contact_page_and_no_other(client, root):
    assert "Write the contact page" in root.get("/admin/").text
    assert f"{WRITE}?url=/contact/en/" in root.get("/contact/").text
    assert 'value="/contact/en/" selected' in root.get(WRITE, {"url": "/contact/en/"}).text
    assert 'value="" selected' in root.get(WRITE).text
    root.post(WRITE, {"url": "/contact/en/", "content": "Write to games@example.org"})
    assert 'href="mailto:games@example.org"' in client.get("/contact/").text
    assert "Write the contact page" not in root.get("/admin/").text


def test_a_moderator_writes_neither_a_page_nor_the_banner(db):
    assert signed_in(moderator("other")).get("/admin/accounts/banner/add/").status_code == 403
    assert (
        signed_in(moderator()).post(WRITE, {"url": "/terms/en/", "content": "x"}).status_code == 403
    )


def test_robots_may_read_the_public_pages_of_an_open_portal_alone(client, db, settings):
    def may_fetch(*paths):
        rules = RobotFileParser()
        rules.parse(client.get("/robots.txt").text.splitlines())
        return [rules.can_fetch("*", path) for path in paths]

    assert may_fetch("/", "/leaderboard/", "/accounts/login/", "/admin/") == [
        True,
        True,
        False,
        False,
    ]
    settings.SIGNUP_CODE = "Class 4B"
    assert may_fetch("/") == [False]


def test_private_matches_hand_over_links_and_account_pages_are_not_indexed(client, ana, biel, now):
    private, public = won(ana, biel, now, private=True), won(ana, biel, now)
    waiting = seats.create(user_id=ana.pk, options=Options(private=True), now=now)
    puzzle = f"/trencadis/puzzles/{play(SOLVED, Move.parse('R5+'))}"
    hidden = [f"/matches/{private}/", f"/matches/{private}/replay/", f"/matches/{waiting}/"]
    hidden += [puzzle, "/accounts/login/"]
    shown = ["/", "/players/ana/", f"/matches/{public}/", f"/matches/{public}/replay/"]
    assert [
        path for path in hidden + shown if client.get(path).get("X-Robots-Tag") == "noindex"
    ] == hidden
