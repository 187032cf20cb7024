"""Bots as accounts: whose they are, whom they meet, and how they are shown."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import rankings
from accounts.actions import conduct, programs
from accounts.models import Chat, LedgerRow, Sanction, User
from accounts.refusals import Banned, Muted
from battleship.rules.board import Board
from challenges import actions as challenges
from chat import actions as chat
from chat.refusals import PhrasesOnly
from events.actions import entering, organising
from matches import pairing
from matches.actions import play, searches, seats
from matches.rules.options import Options
from matches.rules.refusals import BotsOnly, PeopleOnly
from matches.table import read
from moderation.actions import departure, players
from moderation.refusals import OwnCase
from tests.battleship.matches import conceded, quick_pair, started
from tests.pages import words_of
from tests.people import moderator, player

pytestmark = pytest.mark.patient


def bot_of(owner, name):
    return programs.make_bot(name=name, owner=owner, at=timezone.now())[0]


def punish(user, now, kind=Sanction.Kind.BAN, lasts=None, by=None):
    by = by or User.objects.filter(is_staff=True).first() or moderator()
    return players.sanction(moderator=by, player=user, kind=kind, lasts=lasts, reason="x", now=now)


def test_a_player_owns_five_bots_and_may_replace_one(client, ana, biel):
    client.force_login(ana)

    def make(name):
        return words_of(client.post("/accounts/programs/bots/", {"bot_name": name}))

    assert "is taken" in make("BIEL")
    assert all("portal_" in make(f" ana-{n} ") for n in range(5))
    assert "at most 5 bots" in make("ana-5")

    first, strangers = ana.bots.earliest("pk"), bot_of(biel, "other")
    assert client.post(f"/accounts/programs/bots/{strangers.pk}/token/").status_code == 404
    assert "portal_" in client.post(f"/accounts/programs/bots/{first.pk}/token/").text
    for bot in (first, first, strangers):
        assert client.post(f"/accounts/programs/bots/{bot.pk}/delete/").status_code == 302
    assert list(User.objects.filter(is_active=False)) == [first]
    assert "portal_" in make("ana-5")


def test_points_move_only_between_the_bots_of_two_owners(ana, biel, now):
    one, sibling, rival = bot_of(ana, "one"), bot_of(ana, "two"), bot_of(biel, "three")
    for host, guest in ((one, sibling), (one, biel), (biel, one), (ana, one)):
        code = conceded(host, guest, now, private=True)
        assert read(code).state.is_casual
        challenge = challenges.make(maker=host, target=guest, options=Options(), now=now)
        assert challenge.is_casual
        code = challenges.accept(code=challenge.code, user_id=guest.pk, now=now).match_code
        assert read(code).state.options.casual
        play.stop(code=code, now=now)
    assert not LedgerRow.objects.exists()

    conceded(one, rival, now)
    conceded(bot_of(None, "left"), bot_of(None, "right"), now)
    conceded(ana, biel, now)
    assert list(rankings.PEOPLE.rows(now.wall)) == [ana, biel]
    ranked = list(rankings.BOTS.rows(now.wall))
    assert [each.username for each in ranked] == ["one", "left", "three", "right"]
    assert rankings.rank_by_points(ranked[2], now.wall) == 3


def test_quick_pairing_never_mixes_bots_and_people(client, ana, biel, carla, now):
    one, two = bot_of(carla, "one"), bot_of(None, "two")
    of_a_bot = quick_pair(user_id=one.pk, now=now)
    of_a_person = quick_pair(user_id=ana.pk, now=now)
    assert of_a_bot != of_a_person
    assert of_a_bot not in client.get("/").text
    with pytest.raises(PeopleOnly):
        seats.join(code=of_a_person, user_id=two.pk, now=now)
    with pytest.raises(BotsOnly):
        seats.join(code=of_a_bot, user_id=biel.pk, now=now)

    searches.keep_place(code=of_a_person, user_id=ana.pk, now=now)
    assert pairing.searches_of([ana.pk], now) == {ana.pk: None}
    assert quick_pair(user_id=two.pk, now=now, board=Board.STANDARD) == of_a_bot


def test_a_bot_cannot_take_the_seat_that_a_person_offers_for_points(ana, now):
    code = seats.create(user_id=ana.pk, options=Options(), now=now)
    with pytest.raises(PeopleOnly):
        seats.join(code=code, user_id=bot_of(None, "one").pk, now=now)


def test_an_event_takes_bots_alone_or_none(client, ana, biel, now):
    bot = bot_of(biel, "one")
    for_people = organising.create(organiser=ana, terms=organising.Terms("Club"), now=now)
    client.force_login(ana)
    url = client.post(
        "/events/new/", {"name": "CS", "kind": "arena", "bots": "on", "private": "on"}
    ).url
    code = url.split("/")[2]
    with pytest.raises(PeopleOnly):
        entering.join(code=for_people.code, user=bot, now=now)
    for person in (biel, None):
        with pytest.raises(BotsOnly):
            entering.join(code=code, user=person, now=now)
    assert not User.objects.filter(temporary=True).exists()

    client.force_login(biel)
    assert f"event {code}" in words_of(client.get(url))
    assert client.get(f"{url}results/").status_code == 404
    entering.join(code=code, user=bot, now=now)
    assert "one (bot)" in words_of(client.get(f"{url}results/"))


def test_a_ban_of_the_owner_bans_them_for_as_long(ana, biel, now):
    one, two = bot_of(ana, "one"), bot_of(ana, "two")
    punish(two, now)
    code = started(one, biel, now)

    ban = punish(ana, now, lasts=timedelta(days=1))

    assert (read(code).state.outcome.winner, read(code).state.outcome.cause) == (1, "banned")
    with pytest.raises(Banned):
        quick_pair(user_id=one.pk, now=now)
    assert not Sanction.objects.bans(now.wall + timedelta(days=2)).filter(user=one)
    players.lift(moderator=User.objects.get(is_staff=True), imposed=ban, reason="y", now=now)
    assert [each.user for each in Sanction.objects.bans(now.wall)] == [two]
    with pytest.raises(Banned):
        departure.delete_bot(bot=two, now=now)


def test_a_bot_is_no_way_round_what_binds_its_owner(ana, now):
    bot, room = bot_of(ana, "one"), chat.public_room_id()
    punish(ana, now, Sanction.Kind.MUTE)
    with pytest.raises(Muted):
        chat.say(room_id=room, user_id=bot.pk, text="hi", at=now.wall)
    conduct.limit_chat(user=(careful := player("careful")), to=Chat.PHRASES)
    with pytest.raises(PhrasesOnly):
        chat.say(room_id=room, user_id=bot_of(careful, "two").pk, text="hi", at=now.wall)
    keeper = moderator("keeper")
    with pytest.raises(OwnCase):
        punish(bot_of(keeper, "three"), now, by=keeper)


def test_they_are_deleted_with_their_owner(ana, biel, now):
    code = started(bot := bot_of(ana, "one"), biel, now)
    departure.delete_account(player=ana, now=now)
    assert not User.objects.named("one").exists()
    assert not bot.tokens.exists()
    assert read(code).state.outcome.cause == "deleted"


def test_they_are_marked_wherever_a_name_shows(client, ana, biel, now):
    bot = bot_of(ana, "deep")
    played = conceded(bot, rival := bot_of(biel, "blue"), now)
    challenge = challenges.make(maker=bot, target=biel, options=Options(), now=now)
    waiting = seats.create(user_id=bot.pk, options=Options(), now=now)
    client.force_login(biel)
    for page in (
        *("/", "/leaderboard/", "/players/?q=dee", "/players/deep/", rival.get_absolute_url()),
        *("/players/deep/challenge/", challenge.get_absolute_url()),
        *(f"/matches/{waiting}/", f"/matches/{played}/replay/"),
    ):
        words = words_of(client.get(page)).replace("deep (bot)", "deep bot")
        marks = words.count("deep bot")
        assert marks, page
        assert words.count("deep") - marks <= page.count("?q="), page
    assert "run by ana" in words_of(client.get("/players/deep/"))
