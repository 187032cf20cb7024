"""A class's pupils: adding them, their cards, and what a teacher does to one."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.actions import groups
from groups.actions import people, pupils
from tests.battleship.matches import conceded
from tests.groups.school import Led, is_in, refusal, typing
from tests.moderation.desk import all_that_is_stored
from tests.pages import words_of
from tests.people import player, pupil
from tests.trencadis.games import win_level


def test_a_preview_reads_a_list_or_asks_and_makes_nobody(six_b):
    clear = six_b.post("pupils/preview/", names="ROCA MAS, Aina\nSOLÉ, Pau").json()
    assert clear == {
        "pupils": [{"first": "Aina", "last": "Roca Mas"}, {"first": "Pau", "last": "Solé"}],
        "question": None,
    }
    unclear = six_b.post("pupils/preview/", names="Ferrer\tPons\tLaia").json()
    assert unclear["question"] == "Which column has the first names?"
    assert six_b.group.memberships.pupils().count() == 4


def test_the_page_makes_the_rows_that_are_ticked_once_and_leaves_out_who_is_there(six_b):
    names = "Puig Soler, Núria\nRoca, Aina\nSolé, Pau"
    page = six_b.browser.post(f"{six_b.path}pupils/preview/", {"names": names}).text
    assert re.findall(r'name="rows" value="(\d)" checked', page) == ["1", "2"]
    sent = {"names": names, "previewed": "", "seen": 4, "rows": [2]}
    first, again = (six_b.browser.post(f"{six_b.path}pupils/", sent) for _ in range(2))
    assert ("Pau S." in first.text, "Aina" in first.text) == (True, False)
    assert (again.status_code, "nobody was added" in again.text) == (409, True)
    assert six_b.group.memberships.pupils().count() == 5


def test_a_made_up_name_that_is_taken_meanwhile_is_drawn_again(six_b, monkeypatch):
    draw, taken = groups.made_up_accounts, []

    def beaten_to_the_first(count):
        accounts = draw(count)
        if not taken:
            taken.append(player(accounts[0].username))
        return accounts

    monkeypatch.setattr(groups, "made_up_accounts", beaten_to_the_first)
    assert six_b.post("pupils/", names="Roca, Aina\nSolé, Pau").status_code < 300
    assert (len(taken), six_b.group.memberships.pupils().count()) == (1, 6)


def test_a_card_is_plain_letters_and_digits_and_only_its_digests_are_stored(six_b):
    assert list(six_b.cards) == ["Núria P.", "Joan Vid.", "Joan Vil.", "Łukasz K."]
    stored = all_that_is_stored()
    for card in six_b.cards.values():
        assert re.fullmatch("[a-z]+[2-9]+ [a-z]{6}[2-9]{4}", f"{card['login']} {card['password']}")
        assert card["password"] not in stored
        assert card["url"].split("/")[-2] not in stored
    assert len({card["login"] for card in six_b.cards.values()}) == 4
    assert "soler" not in stored


def test_a_card_logs_in_as_a_tablet_types_it_or_by_its_code_after_asking(six_b):
    card, tablet = six_b.cards["Núria P."], Client()
    typed = {"login": f" {card['login'].title()}", "password": f"{card['password'].title()} "}
    assert is_in(typing(card, **typed))
    assert not is_in(typing(card, password=six_b.cards["Joan Vid."]["password"]))
    assert "Are you Núria?" in tablet.get(card["url"]).text
    assert not is_in(tablet)
    tablet.post(card["url"])
    assert "Not Núria?" in tablet.get("/").text
    tablet.post(six_b.cards["Joan Vil."]["url"])
    assert "Not Joan Vil.?" in tablet.get("/").text


def test_two_older_cards_with_one_login_are_told_apart_by_their_passwords(six_b):
    other = Led(name="5A", leader=six_b.leader, names="")
    for group, password in ((six_b.group, "abc-def-ghj"), (other.group, "My Own Words")):
        own = pupil("Łukasz.K", group, password)
        tablet = typing({"login": "lukasz.k", "password": password})
        assert int(tablet.session["_auth_user_id"]) == own.pk
        assert "Not Łukasz" in tablet.get("/").text


def test_a_replaced_card_stops_working_and_logs_its_pupil_out(six_b):
    old, tablet = six_b.cards["Núria P."], six_b.tablet("Núria P.")
    [new] = six_b.act("Núria P.", "card").json()["cards"]
    assert (is_in(tablet), is_in(typing(old)), is_in(typing(new))) == (False, False, True)
    assert (Client().get(old["url"]).status_code, Client().get(new["url"]).status_code) == (
        404,
        200,
    )


def test_new_cards_for_those_who_have_not_logged_in_leave_the_others_good(six_b):
    six_b.tablet("Núria P.")
    assert [card["name"] for card in six_b.post("cards/").json()["cards"]] == [
        "Joan Vid.",
        "Joan Vil.",
        "Łukasz K.",
    ]
    assert is_in(typing(six_b.cards["Núria P."]))
    assert len(six_b.post("cards/", all="").json()["cards"]) == 4


def test_a_pupils_login_ends_with_the_school_day_however_it_is_used(six_b):
    morning = timezone.now().replace(hour=20)
    with time_machine.travel(morning) as day:
        tablets = [six_b.tablet("Núria P."), typing(six_b.cards["Joan Vid."])]
        day.shift(timedelta(hours=7))
        assert all(map(is_in, tablets))
        day.shift(timedelta(hours=2))
        assert not any(map(is_in, tablets))
        assert is_in(six_b.browser)


def test_a_teacher_logs_the_whole_class_out_and_the_cards_still_work(six_b):
    tablets = list(map(six_b.tablet, six_b.cards))
    six_b.post("log-out/")
    assert not any(map(is_in, tablets))
    assert is_in(six_b.tablet("Núria P."))


def test_a_new_name_is_the_only_one_and_is_told_from_a_classmates(six_b):
    six_b.act("Łukasz K.", "rename", name="  Luca   K. ")
    six_b.act("Joan Vil.", "rename", name="joan vid.")
    assert list(six_b.grid())[1:] == ["Joan Vid.", "joan vid. 2", "Luca K.", "Núria P."]
    assert "ukasz k" not in all_that_is_stored()


def test_a_pupil_moves_only_to_another_class_of_the_teachers_with_their_card(six_b, ana):
    own, others = Led(name="6A", leader=six_b.leader, names=""), Led(leader=ana, names="")
    assert refusal(six_b.act("Núria P.", "move", to=others.group.code)) == (404, "not_found")
    six_b.act("Núria P.", "move", to=own.group.code)
    tablet = six_b.tablet("Núria P.")
    assert (tablet.get(own.path).status_code, tablet.get(six_b.path).status_code) == (200, 404)


def test_a_released_account_is_an_ordinary_one_with_its_progress_and_no_real_name(six_b, now):
    user, old = six_b.place("Núria P.").user, six_b.cards["Núria P."]
    win_level(user, 1, now)
    tablet = typing(old)
    [card] = six_b.act("Núria P.", "release").json()["cards"]
    own = typing(card)
    assert (card["login"], is_in(tablet), is_in(typing(old))) == (user.username, False, False)
    assert own.get("/accounts/password/change/").status_code == 200
    assert own.get(six_b.path).status_code == 404
    assert user.progress.get().won == 1
    assert "nuria" not in all_that_is_stored()


def test_a_deleted_pupil_leaves_no_name(six_b):
    typing(six_b.cards["Núria P."])
    six_b.act("Núria P.", "remove")
    assert "nuria" not in all_that_is_stored()
    assert not is_in(typing(six_b.cards["Núria P."]))


def test_the_class_ranks_its_pupils_and_the_portal_does_so_only_once_they_are_let_out(six_b, now):
    nuria, joan = (six_b.place(name).user for name in ("Núria P.", "Joan Vid."))
    conceded(nuria, joan, now)
    win_level(joan, 1, now)
    own = words_of(six_b.tablet("Łukasz K.").get(six_b.path))
    assert re.search(r"Best at Battleship 1 Núria P\. \d+ 2 Joan Vid.*Trencadís 1 Joan Vid", own)
    assert nuria.username not in Client().get("/leaderboard/").text
    six_b.post("let-out/", out="")
    public = Client().get("/leaderboard/").text
    assert (nuria.username in public, "Núria" in public) == (True, False)
    six_b.post("let-out/")
    assert nuria.username not in Client().get("/leaderboard/").text


@pytest.mark.parametrize(
    ("module", "limit"),
    [(people, "MOST_PEOPLE"), (pupils, "MOST_PUPILS")],
    ids=["class", "teacher"],
)
def test_a_list_that_does_not_fit_makes_nobody(six_b, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    assert refusal(six_b.post("pupils/", names="Aina\nPau")) == (409, "group_limit")
    assert len(six_b.add("Aina")) == 1


def test_a_list_of_too_many_lines_or_of_none_is_refused_and_kept(six_b):
    long = "Aina Roca\n" * 600
    page = six_b.browser.post(f"{six_b.path}pupils/preview/", {"names": long}).text
    assert ("at most 500 pupils" in page, long in page) == (True, True)
    assert refusal(six_b.post("pupils/", names=" \n\t\n")) == (400, "bad_field")


def test_one_address_makes_only_so_many_cards_a_day_with_any_number_of_accounts(db, rate_limits):
    pupils.CARDS.spend("127.0.0.1", pupils.CARDS.limit - 5)
    Led()
    second = Led(leader=player("Stranger"), names="")
    assert refusal(second.post("pupils/", names="Aina\nPau")) == (429, "rate_limited")


def test_a_name_stays_text_in_a_page_and_in_a_spreadsheet(six_b):
    six_b.act("Núria P.", "rename", name="=1+1 <b>")
    six_b.assign("daily")
    assert "=1+1 <b>" not in six_b.get("progress/").text
    assert "'=1+1 <b>" in six_b.grid()
