"""Playing with no account, and keeping what was played."""

from datetime import timedelta
from random import Random

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import translation

from accounts import guest_names, guests, names
from accounts.models import User
from accounts.reserved import passes_for_staff
from matches.actions import play, seats
from matches.rules.options import Options
from matches.table import read
from moderation.actions import departure
from tests.battleship.matches import quick_pair, won
from tests.pages import words_of
from tests.people import PASSWORD, with_password
from tests.trencadis.games import solve, win_level
from trencadis import standings
from trencadis.actions import games
from trencadis.offers import BY_LEVEL_POINTS

MATCH = {"mode": "classic", "turn_seconds": 30, "min_points": 0, "max_points": 4000}
WAYS_IN = {
    "/matches/now/": {},
    "/matches/new/": MATCH,
    "/matches/friend/": {},
    "/matches/quick/": {},
    "/matches/computer/": {"level": "easy"},
    "/trencadis/free/": {},
    "/trencadis/random/": {"difficulty": 1, "time_mode": "free"},
    "/trencadis/levels/1/": {},
    "/trencadis/levels/next/": {},
    "/trencadis/daily/": {},
}


@pytest.fixture
def guest(client, db):
    client.post("/accounts/guest/")
    return get_user(client)


def code_of(response):
    return response.url.split("/")[-2]


@pytest.mark.parametrize("path", WAYS_IN)
def test_each_way_into_a_game_makes_a_guest_only_when_asked_by_a_post(client, db, path):
    client.get(path, {"as_guest": "on"})
    assert client.post(path, WAYS_IN[path]).url.startswith("/accounts/login/")
    assert not User.objects.exists()
    game = client.post(path, {**WAYS_IN[path], "as_guest": " On "}).url
    assert client.get(game).status_code == 200
    assert User.objects.get().temporary


def test_a_form_with_a_mistake_or_a_rated_match_makes_no_guest(client, ana, now):
    assert client.post("/matches/new/", {"as_guest": "on"}).status_code == 200
    assert "Board" in words_of(client.post("/matches/friend/", {"as_guest": "on", "board": "huge"}))
    rated = seats.create(user_id=ana.pk, options=Options(), now=now)
    assert "Sign up to join" in words_of(client.post(f"/matches/{rated}/join/", {"as_guest": "on"}))
    assert not User.objects.filter(temporary=True).exists()


@pytest.mark.parametrize("setting", ["off", "events"])
def test_a_portal_can_have_no_guests(client, db, settings, setting):
    settings.GUESTS = setting
    for path in ("/accounts/guest/", "/matches/now/"):
        assert client.post(path, {"as_guest": "on"}).url.startswith("/accounts/login/")
    assert "as_guest" not in client.get("/").text


def test_a_guest_may_choose_a_name_under_the_rules_for_names(client, ana):
    for name, mistake in {"ANA": "is taken", "Moderator": "staff", "a b": "only letters"}.items():
        assert mistake in words_of(client.post("/accounts/guest/", {"name": name}))
    assert (
        client.post("/accounts/guest/", {"name": " Ona ", "next": "/trencadis/"}).url
        == "/trencadis/"
    )
    assert get_user(client).username == "Ona"


@pytest.mark.patient
@pytest.mark.parametrize("language", ["en", "es", "ca"])
def test_every_generated_name_is_an_allowed_one(language):
    random = Random(1)
    with translation.override(language):
        for name in {guest_names.drawn(random, digits=9) for _ in range(1500)}:
            names.validate_name(name)
            assert not passes_for_staff(name, "Portal")


@pytest.mark.patient
def test_one_address_makes_120_guests_a_minute_and_1000_a_day(db, rate_limits):
    def make(address):
        return Client(REMOTE_ADDR=address).post("/accounts/guest/").status_code

    assert [make(f"2001:db8::{n:x}") for n in range(121)] == [302] * 120 + [429]
    for _ in range(999):
        guests.QUOTAS[1].spend("192.0.2.1")
    assert [make("192.0.2.1") for _ in range(2)] == [302, 429]


def test_a_guests_matches_are_casual_however_they_come_about(client, guest, ana, biel, now):
    own = read(code_of(client.post("/matches/new/", MATCH))).state
    assert own.options.casual
    rated = quick_pair(user_id=ana.pk, now=now.after(60))
    assert code_of(client.post("/matches/quick/")) != rated

    private = seats.create(user_id=biel.pk, options=Options(private=True), now=now)
    assert "this match is casual" in words_of(client.get(f"/matches/{private}/"))
    client.post(f"/matches/{private}/join/")
    assert read(private).state.is_casual
    play.withdraw(code=private, user_id=guest.pk, now=now)
    assert not read(private).state.is_casual


def test_signing_up_keeps_matches_stars_and_streak_and_only_then_is_one_ranked(
    client, guest, ana, now
):
    won(guest, ana, now)
    win_level(guest, 1, now)
    solve(games.start_daily(user_id=guest.pk, now=now), now)

    def rankings():
        return BY_LEVEL_POINTS.rows(now.wall).count(), len(standings.daily_best(5, now.wall))

    assert rankings() == (0, 0)
    assert "Matches 1 Captains beaten 0 Stars 3 Daily streak 1" in words_of(
        client.get("/accounts/signup/")
    )
    fields = {"username": "Ona", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", fields).status_code == 302
    account = get_user(client)
    assert (account.pk, account.username, account.temporary) == (guest.pk, "Ona", False)
    assert (account.seats.count(), rankings()) == (1, (1, 1))
    assert (
        Client().post("/accounts/login/", {"login": "ona", "password": PASSWORD}).status_code == 302
    )


def test_a_guest_may_keep_their_name_and_a_failed_sign_up_leaves_them_a_guest(client, guest):
    fields = {"username": guest.username, "password1": PASSWORD, "password2": "another"}
    assert client.post("/accounts/signup/", fields).status_code == 200
    assert get_user(client).temporary
    client.post("/accounts/signup/", {**fields, "password2": PASSWORD})
    assert not get_user(client).temporary


def test_logging_in_to_another_account_says_first_what_is_left_behind(client, guest, ana, now):
    win_level(guest, 1, now)
    with_password(ana)
    for page in ("login", "logout"):
        left = f"as the guest {guest}, and any game in play. Matches 0 Captains beaten 0 Stars 3"
        assert left in words_of(client.get(f"/accounts/{page}/"))
    client.post("/accounts/login/", {"login": "ana", "password": "wrong"})
    assert get_user(client) == guest
    client.post("/accounts/login/", {"login": "ana", "password": PASSWORD})
    assert get_user(client) == ana


def test_a_guest_cannot_give_themselves_a_password_an_address_or_a_second_factor(client, guest):
    for page in ("password/set", "email", "2fa/totp/activate"):
        assert client.get(f"/accounts/{page}/").url == f"/accounts/signup/?next=/accounts/{page}/"
        assert client.post(f"/accounts/{page}/").status_code == 403


def test_a_guest_unseen_for_30_days_is_erased_and_the_opponents_history_stays(
    client, guest, ana, now
):
    code = won(ana, guest, now, casual=True)
    User.objects.update(seen_at=now.wall - timedelta(days=29))
    client.get("/")
    departure.erase_unseen_guests(now=now.after(29 * 86400))
    assert get_user(client) == guest
    departure.erase_unseen_guests(now=now.after(31 * 86400))
    assert not get_user(client).is_authenticated
    assert "Win · Deleted player" in words_of(client.get("/players/ana/"))
    assert client.get(f"/matches/{code}/replay/").status_code == 200


def test_a_guest_deletes_themselves_without_a_password(client, guest):
    assert client.post("/accounts/delete/").status_code == 302
    assert not User.objects.filter(pk=guest.pk).exists()
