"""The class accounts of `story/school.py`."""

import pytest

from tests.accounts.authenticator import code_for
from tests.upgrade.changes import names_a_pupil
from tests.upgrade.games import Game
from tests.upgrade.upgraded import data_of, is_signed_in

FIRST_FORMAT = 2


def test_every_card_logs_its_pupil_in_unless_it_was_void(upgraded):
    school = upgraded.notes["school"]
    found, expected = [], []
    for card in school["cards"]:
        pupil, visitor = school["pupils"][card["account"]], upgraded.live.visitor()
        visitor.post("/accounts/login/", login=card["account"], password=card["password"])
        if "two_step" in pupil:
            visitor.post("/accounts/2fa/authenticate/", code=code_for(pupil["two_step"]["secret"]))
        found.append(data_of(visitor)["account"]["name"] if is_signed_in(visitor) else None)
        name = upgraded.after["accounts_user"][pupil["id"]]["username"]
        expected.append(None if card["void"] else name)
    assert found == expected
    assert any(found)


def returning(upgraded, name):
    pupil = upgraded.notes["school"]["pupils"].get(name)
    return upgraded.with_cookie(pupil["cookie"]) if pupil else upgraded.returning(name)


def test_spellings_are_merged_and_a_class_is_led_by_its_maker_or_else_the_superuser(upgraded):
    users, found = upgraded.after["accounts_user"], {}
    for place in upgraded.after["accounts_membership"].values():
        group = upgraded.after["accounts_group"][place["group_id"]]
        assert not group["is_let_out"]
        name = place["name"] or users[place["user_id"]]["username"]
        found.setdefault((group["name"], place["role"]), set()).add(name)
    in_6b = "Marc.S Aina.F Joan.Vid Joan.Vil Iker.Gomez Núria.P Omar.H Łukasz.K Vera.L Ugo.N"
    assert found == {
        ("6B", "leader"): {"Teresa"},
        ("6B", "pupil"): set(in_6b.split()),
        ("5è A", "leader"): {"Arrel"},
        ("5è A", "pupil"): {"Emma.C", "Nil.B"},
    }


def test_a_real_name_is_stored_only_in_the_class_and_on_what_the_pupil_alone_reads(upgraded):
    def tables_with_names(tables):
        return {name for name, rows in tables.items() if any(map(names_a_pupil, rows.values()))}

    assert len(tables_with_names(upgraded.before)) > 10
    assert tables_with_names(upgraded.after) == {"accounts_membership", "accounts_token"}


def test_no_outsider_reads_a_pupils_name_where_they_once_could(upgraded):
    school = upgraded.notes["school"]
    pages = ["/", "/leaderboard/", "/events/", "/players/Berta/", "/players/Quim/"]
    pages += ["/accounts/data/", "/api/v1/leaderboard", "/api/v1/players/Berta/matches"]
    for code in school["matches"].values():
        pages += [f"/matches/{code}/", f"/matches/{code}/replay/", f"/api/v1/matches/{code}"]
    for event in school["events"].values():
        pages += [f"/events/{event['code']}/{rest}" for rest in ("", "results/", "results.csv")]
    for outsider in (upgraded.live.visitor(), upgraded.returning("Berta")):
        read = {page: outsider.get(page).text for page in pages}
        assert [page for page, text in read.items() if names_a_pupil({"text": text})] == []
    lobby = upgraded.returning("Berta").socket("/ws/lobby/")
    lobby.settle()
    assert lobby.heard("chat")
    assert not any(map(names_a_pupil, lobby.heard("chat")))


def test_classmates_and_their_teacher_still_read_real_names(upgraded):
    school = upgraded.notes["school"]
    state = returning(upgraded, "Aina.F").at_match(school["matches"]["Marc.S beat Aina.F"]).state
    assert {seat["name"] for seat in state["seats"]} == {"Marc.S", "Aina.F"}
    race = school["events"]["private, finished"]["code"]
    assert "Łukasz.K" in upgraded.returning("Teresa").get(f"/events/{race}/results/").text


@pytest.mark.parametrize("match", ["slow, Marc.S and Aina.F", "slow, Núria.P and Berta"])
def test_a_pupils_slow_match_is_played_to_its_end(upgraded, match):
    school = upgraded.notes["school"]
    names = match.removeprefix("slow, ").split(" and ")
    players = [returning(upgraded, name) for name in names]
    game = Game.at(school["matches"][match], *players)
    game.won_by(players[0])
    assert game.state["ending"] == "sunk"


@pytest.mark.parametrize("event", ["public, running", "private, running", "a pupil's own"])
def test_a_pupils_match_in_a_running_event_is_played_to_its_end(upgraded, event):
    school = upgraded.notes["school"]
    notes = school["events"][event]
    names = notes["entrants"][:2]
    players = [returning(upgraded, name) for name in names]
    game = Game.at(notes["match"], *players)
    game.won_by(players[0])
    assert game.state["ending"] == "sunk"
