"""A pupil's world: whom they meet, under which name, and what letting the class out changes."""

import json

import pytest
from django.test import Client

from accounts.access import Viewer
from accounts.refusals import ClassOnly, NotForPupils
from accounts.searching import bare
from agenda import frame
from battleship.computer.levels import Level
from battleship.rules.battle import Mode
from battleship.rules.board import Board
from challenges import actions as challenges
from chat import actions as chat
from chat import perspective as heard
from chat.refusals import ChatOff, PhrasesOnly
from events.access import may_watch
from events.actions import entrants
from events.perspective import Bulletin
from events.refusals import GoesByClassName
from groups.actions import people
from matches import access, table
from matches.actions import seats
from matches.perspective import scene_of
from matches.refusals import NoSuchMatch, OpponentUnavailable
from matches.rules.options import DAY_SECONDS, Options
from moderation.actions import team
from tests.battleship.matches import conceded, quick_pair, seated
from tests.events.room import Room
from tests.every_table import tables
from tests.moderation.desk import do, signed_in
from tests.pages import words_of
from tests.people import PASSWORD, class_of, moderator, pupil

pytestmark = pytest.mark.patient

SLOW = Options(Mode.SALVO, DAY_SECONDS)


@pytest.fixture
def teacher(db):
    return moderator("Teresa")


@pytest.fixture
def group(teacher):
    return class_of(teacher)


@pytest.fixture
def nuria(group):
    return pupil("Núria P.", group)


@pytest.fixture
def joan(group):
    return pupil("Joan V.", group)


@pytest.fixture
def let_out(teacher, group, now):
    return lambda is_let_out=True: people.let_out(group=group, is_let_out=is_let_out, now=now)


def names_in(code):
    return [seat["name"] for seat in scene_of(table.read(code), 0).seats]


def standings_of(room):
    state = json.loads(Bulletin(room.event).addressed_to(room.organiser.pk, 0))
    return sorted(row["name"] for row in state["standings"])


def test_classmates_challenge_and_play_each_other_under_their_real_names(nuria, joan, now):
    made = challenges.make(maker=nuria, target=joan, options=SLOW, now=now)
    assert frame.of_each([joan.pk])[joan.pk].challenges[0]["from"] == "Núria P."
    assert "Núria P. challenges you" in words_of(signed_in(joan).get(made.get_absolute_url()))
    code = challenges.accept(code=made.code, user_id=joan.pk, now=now).match_code
    assert names_in(code) == ["Núria P.", "Joan V."]
    assert "Teresa Follow Challenge Núria P." in words_of(signed_in(joan).get("/players/")).replace(
        " 1500?", ""
    )


def test_a_pupils_match_is_never_listed_and_a_teachers_link_seats_them(teacher, nuria, joan, now):
    assert table.read(seated(nuria, joan, now, turn_seconds=DAY_SECONDS)).state.options.private
    seats.challenge_computer(
        user_id=joan.pk,
        level=Level.EASY,
        now=now,
        options=Options(mode=Mode.CLASSIC, board=Board.STANDARD),
    )
    assert not access.listed().exists()
    with pytest.raises(ClassOnly):
        seated(teacher, nuria, now)
    assert names_in(seated(teacher, nuria, now, private=True)) == ["Teresa", "Núria P."]


def test_play_now_always_gives_a_pupil_the_computer(nuria, joan, now):
    for day in range(3):
        conceded(nuria, joan, now.after(day))
    code = signed_in(nuria).post("/matches/now/").url.split("/")[-2]
    assert names_in(code) == ["Núria P.", "Pipo"]


def test_a_teachers_private_event_shows_real_names_and_stores_none(teacher, nuria, joan, now):
    namesake = pupil("Joan V.", class_of(teacher, "6A"))
    room = Room(now, nuria, joan, namesake, "Mei", organiser=teacher).start()
    assert standings_of(room) == ["Joan V.", "Joan V. 2", "Mei", "Núria P."]
    assert "Núria P." in signed_in(teacher).get(f"{room.path}results.csv").text
    assert "Núria" not in str([room.event.standings, list(room.event.entrants.values())])
    assert not may_watch(room.event, Viewer.of(moderator("other")))
    with pytest.raises(GoesByClassName):
        entrants.rename(
            code=room.code, by=teacher.pk, entrant_id=room.rows[nuria.username]["id"], name="Nuri"
        )


def test_a_guest_of_a_teachers_event_reads_only_made_up_names(teacher, nuria, now):
    room = Room(now, nuria, "Mei", organiser=teacher).start()
    guest, match = room.users["Mei"], room.game_of("Mei")
    assert sorted(names_in(match)) == sorted(["Mei", nuria.username])
    assert "Núria P." in str(signed_in(teacher).get(f"{room.path}screen/matches/").json())
    room.win("Mei")
    addresses = [f"{room.path}{page}" for page in ("results/", "results.csv", "games/")]
    for reader, is_told in ((guest, False), (nuria, True), (teacher, True)):
        texts = [signed_in(reader).get(each).text for each in addresses]
        texts.append(str(json.loads(Bulletin(room.event).addressed_to(reader.pk, 0))))
        assert {("Núria" in text, "Mei" in text) for text in texts} == {(is_told, True)}
    assert "Núria" not in signed_in(guest).get(f"/matches/{match}/", follow=True).text


def test_a_guest_who_types_a_pupils_name_is_not_told_so_and_is_numbered(teacher, nuria, joan, now):
    room = Room(now, nuria, joan, organiser=teacher).start()
    assert sorted(names_in(room.game_of(nuria.username))) == ["Joan V.", "Núria P."]
    room.enter("nuria p")
    assert standings_of(room) == ["Joan V.", "Núria P.", "nuria p 2"]


def test_a_pupil_enters_no_other_event_and_organises_none(teacher, nuria, joan, ana, now):
    for terms in ({"organiser": teacher, "private": False}, {"organiser": ana}):
        with pytest.raises(ClassOnly):
            Room(now, nuria, **terms)
    with pytest.raises(NotForPupils):
        Room(now, organiser=nuria, kind="race")
    with pytest.raises(NotForPupils):
        team.appoint(player=nuria, at=now.wall)


def test_a_class_that_is_let_out_plays_and_chats_under_made_up_names(
    nuria, joan, ana, now, let_out
):
    in_class, lobby = conceded(nuria, joan, now), chat.public_room_id()
    line = {"room_id": lobby, "user_id": nuria.pk, "text": "I am Núria", "at": now.wall}
    with pytest.raises(ChatOff):
        chat.say(**line, phrase="hello")
    let_out()
    with pytest.raises(PhrasesOnly):
        chat.say(**line)
    assert chat.say(**line, phrase="hello")[1]["author"] == nuria.username
    quick_pair(user_id=ana.pk, now=now)
    assert names_in(quick_pair(user_id=nuria.pk, now=now)) == ["ana", nuria.username]
    assert standings_of(Room(now, nuria, organiser=ana)) == [nuria.username]
    with pytest.raises(NoSuchMatch):
        access.match_at(in_class, Viewer.of(ana))


def test_two_classmates_in_a_match_that_strangers_can_watch_keep_their_made_up_names(
    nuria, joan, now, let_out
):
    let_out()
    assert names_in(seated(nuria, joan, now)) == [nuria.username, joan.username]


def test_a_class_that_is_kept_in_again_is_gone_from_all_that_it_had_joined(
    nuria, joan, ana, biel, carla, now, let_out
):
    let_out()
    played, room = conceded(nuria, ana, now), Room(now, joan, carla, organiser=ana, private=False)
    waiting = seats.create(user_id=nuria.pk, options=Options(), now=now)
    chat.say(room_id=chat.public_room_id(), user_id=nuria.pk, text="", phrase="hello", at=now.wall)
    asked = [
        challenges.make(maker=each, target=nuria, options=SLOW, now=now) for each in (ana, joan)
    ]
    let_out(False)

    assert [type(each).objects.get(pk=each.pk).status for each in asked] == ["cancelled", "open"]
    assert heard.recent(chat.public_room_id(), ana.pk, heard.Chat.FREE)[1] == {}
    assert not room.start().game_of("carla")
    assert quick_pair(user_id=biel.pk, now=now) != waiting
    with pytest.raises(OpponentUnavailable):
        seats.rematch(code=played, user_id=ana.pk, now=now)
    for page in ("/", "/players/ana/", "/leaderboard/"):
        assert nuria.username not in Client().get(page).text
    assert signed_in(ana).get(f"/matches/{played}/replay/").status_code == 200


def test_a_pupils_name_is_free_for_anybody_to_sign_up_with(client, group):
    pupil("Núria.P", group)
    fields = {"username": "Núria.P", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", fields).status_code == 302


def test_a_banned_pupil_cannot_delete_the_account_either(client, teacher, group, now):
    child = pupil("Núria.P", group, PASSWORD)
    do(signed_in(teacher), "ban", child, hours=0)
    told = client.post("/accounts/login/", {"login": "Núria.P", "password": PASSWORD})
    assert ("/banned/data/" in told.text, "/banned/delete/" in told.text) == (True, False)
    assert client.post("/accounts/banned/delete/", {"password": PASSWORD}).status_code == 403


def test_a_deleted_pupil_leaves_no_name_in_any_table(teacher, nuria, joan, now):
    conceded(nuria, joan, now)
    room = Room(now, nuria, joan, organiser=teacher).start()
    do(signed_in(teacher), "warning", nuria, reason="Nuria, be kind.")
    place = nuria.memberships.get()
    signed_in(teacher).post(f"{place.group.get_absolute_url()}people/{place.pk}/remove/")
    assert standings_of(room) == ["Deleted player", "Joan V."]
    stored = str([list(model._base_manager.values()) for model in tables().values()])
    assert ("nuria" in bare(stored), "joan v" in bare(stored)) == (False, True)
