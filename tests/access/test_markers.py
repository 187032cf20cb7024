"""Each secret is a marker, looked for in all that outsiders fetch, hear, download or are sent."""

import html
import re
from urllib.parse import unquote

import pytest
from allauth.account.models import EmailAddress

from accounts.access import people
from accounts.searching import bare
from battleship.actions.fleets import place
from challenges import actions as challenges
from events.actions import organising
from friends import actions as friends
from matches import table
from matches.actions import play
from matches.perspective import scene_of
from push import words
from push.actions import receivers
from push.models import Receiver
from sockets.frames import encode
from tests.access import asking
from tests.access.test_table import API, PAGES
from tests.access.world import PEOPLE, REAL_NAME, SLOW
from tests.battleship.matches import FLEET, conceded, fleet_from, seated
from tests.events.room import Room
from tests.moderation.desk import reported, signed_in
from tests.people import class_of, pupil
from tests.trencadis.games import win_level
from trencadis.actions import games
from trencadis.rules.board import rows_of
from trencadis.rules.setup import Choice

pytestmark = pytest.mark.thorough

MARKED_FLEET = fleet_from("""
    ..........
    ..........
    .........C
    .........C
    .........C
    .........C
    .........C
    .BBBB.....
    ..RRR.SSS.
    ........DD
""")
TRIED_BY_A_PUPIL = {
    "/matches/now/": {},
    "/matches/quick/": {},
    "/matches/new/": {"turn_days": 1, "min_points": 0, "max_points": 4000},
    "/matches/{open_match}/join/": {},
    "/events/new/": {"name": f"{REAL_NAME}'s event", "kind": "arena"},
    "/events/race/": {},
    "/events/{event}/join/": {"name": REAL_NAME},
    "/players/{player}/follow/": {},
    "/players/{player}/challenge/": {"turn_days": 1},
    "/accounts/programs/bots/": {"bot_name": f"{REAL_NAME}-bot"},
    "/report/": {"player": "Ona", "reason": "other"},
}
MOST_OF_A_KIND = 3
"""Links that differ only in a code or a number are followed this often."""


class Secrets:
    """Everything that the world's people do beside the table's needs, and who may know of it."""

    def __init__(self, world):
        self.world, users, things = world, world.users, world.things
        now, owner = world.now, users["P"]
        self.abroad = pupil("Wendelin.X", class_of(users["T"], "Let out", is_let_out=True))
        self.watched = seated(world.rival, users["T"], now, turn_seconds=SLOW.turn_seconds)
        for user, fleet in ((world.rival, MARKED_FLEET), (users["T"], FLEET)):
            place(code=self.watched, user_id=user.pk, ships=fleet, now=now)
        self.hidden = games.start_random(
            user_id=owner.pk, choice=Choice(5, incognitus=True), now=now
        )
        over = conceded(owner, world.rival, now, private=True)
        private = Room(now, owner, world.rival, organiser=world.rival).start()
        in_event = private.game_of("Ona")
        private.win("Ona")
        private.order(organising.hold)
        self.markers = {
            "zuleika": "UCT",
            "yevgenia": "UCT",
            "oleander": "O",
            "wendelin": "T",
            users["U"].username: "UCTEM",
            users["C"].username: "UCTM",
            things["private_match"]: "PKM",
            over: "PKM",
            in_event: "PKM",
            private.code: "PKM",
            things["class_link"]: "UM",
            things["class"]: "UCTM",
            things["club"]: "PKM",
            things["card"]: "",
            things["card_login"]: "T",
            things["tried"]: "UT",
            things["class_event"]: "UTEM",
            f"{private.event.pin[:3]} ?{private.event.pin[3:]}": "",
            things["puzzle"]: "PK",
            owner.email: "PK",
            world.tokens["P"]: "",
            '"at": ?"J3"': "",
            r"\W+".join(re.escape(row) for row in rows_of(self.hidden.setup["colours"])): "",
            self.hidden.setup["colours"]: "",
        }

    def use_every_feature(self, live):
        world, now = self.world, self.world.now
        child, mate, owner = (world.users[who] for who in "UCP")
        for each in (child, self.abroad):
            win_level(each, 1, now)
        conceded(child, mate, now)
        friends.follow(follower=child, followed=mate)
        for address, fields in TRIED_BY_A_PUPIL.items():
            for each in (child, self.abroad):
                signed_in(each).post(address.format_map(world.things), fields)
        for address in ("/ws/lobby/", f"/ws/matches/{world.things['class_match']}/"):
            asking.of_a_command(asking.socket_of(world, live, "U", address), "phrase")
        world.cookies["abroad"] = signed_in(self.abroad).cookies["sessionid"].value
        assert asking.of_a_command(
            asking.socket_of(world, live, "abroad", "/ws/lobby/"), "phrase"
        ).is_let_in
        reported(owner, self.abroad.messages.latest("pk"), now)
        for each in (child, self.abroad):
            for code in each.seats.filter(active=True, slow=False).values_list("match__code"):
                play.stop(code=code[0], now=now)
        conceded(self.abroad, owner, now)

    def leaks(self, who, source, text):
        """What was asked for may be said back, in a link to log in or a search box."""
        said = bare(unquote(html.unescape(text)))
        asked = bare(source)
        return {
            f"The {PEOPLE[who]} finds {marker} in {source}"
            for marker, knowers in self.markers.items()
            if who not in knowers
            and re.search(marker, said, re.IGNORECASE)
            and not re.search(marker, asked, re.IGNORECASE)
        }


@pytest.fixture(scope="module")
def secrets(world):
    return Secrets(world)


def pages_for(secrets, who):
    """All that the table's addresses lead to. They hold codes that an outsider would not have."""
    world = secrets.world
    found = [row.about(world.things) for row in PAGES if row.method == "GET"]
    found.remove(f"/cards/{world.things['card']}/")  # Whoever holds a card is its pupil.
    found += [
        f"/matches/{secrets.watched}/",
        "/players/?q=zul",
        "/players/?q=wen",
        "/players/Teresa/",
    ]
    kinds = []
    for address in found:
        answer = asking.of_a_page(world, who, "GET", address, accept="text/html")
        yield address, answer.text
        for link in map(html.unescape, re.findall(r'href="(/(?!static|api/)[^"#]*)', answer.text)):
            kind = re.sub(r"\?.*|\d+|(?<=/)\w{10}(?=/)", "", link)
            is_new = link not in found and not ("?" in link and kind in found)
            if is_new and kinds.count(kind) < MOST_OF_A_KIND:
                found.append(link)
                kinds.append(kind)


def answers_of_the_api(secrets, http, who):
    addresses = [row.about(secrets.world.things) for row in API if row.method == "GET"]
    addresses += [f"/api/players/{name}/matches" for name in ("Roc", "Teresa", secrets.abroad)]
    addresses += [f"/api/matches/{secrets.watched}", f"/api/puzzles/{secrets.hidden.code}"]
    addresses += ["/api/players?q=zul", "/api/players?q=wen", "/api/leaderboards/trencadis"]
    for address in addresses:
        yield address, asking.of_the_api(secrets.world, http, who, "GET", address).text


@pytest.mark.parametrize("portal", ["open"], indirect=True)
def test_no_outsider_finds_a_marker(portal, world, secrets, settings):
    settings.HAS_MAIL, owner = True, world.users["P"]
    EmailAddress.objects.create(user=owner, email=owner.email, verified=True)
    receivers.ask_for_mail(user=owner, language="en", site=portal.url, at=world.now.wall)
    addresses = ["/ws/lobby/?follow=me", "/ws/me/", f"/ws/matches/{secrets.watched}/"]
    addresses += [f"/ws/trencadis/{secrets.hidden.code}/", "/ws/events/{event}/"]
    addresses += ["/ws/page/?follow=event&event={class_event}", "/ws/matches/{class_match}/"]
    wires = {
        (who, address): asking.socket_of(world, portal, who, address.format_map(world.things))
        for who in PEOPLE
        for address in addresses
    }
    secrets.use_every_feature(portal)

    receiver = Receiver.objects.get(user=owner)
    calls = list(owner.notices.all())
    letter = words.mail_of(receiver, calls, owner.email)
    sources = [("P", "a push", str(words.push_of(receiver, calls)))]
    sources += [("P", "a mail", f"{letter.subject} {letter.body}")]
    http = asking.http_to(portal)
    for who in "VGEPXOMC":
        sources += [(who, *each) for each in pages_for(secrets, who)]
    for who in PEOPLE:
        sources += [(who, *each) for each in answers_of_the_api(secrets, http, who)]
    for (who, address), wire in wires.items():
        if wire:
            wire.settle()
            sources.append((who, address.format_map(world.things), " ".join(wire.raw)))
            wire.close()

    assert sorted(set().union(*(secrets.leaks(*each) for each in sources))) == []
    met = {
        source for who, source, text in sources if who == "P" and secrets.abroad.username in text
    }
    assert {"/ws/me/", "/ws/lobby/?follow=me", "/leaderboard/"} <= met
    assert ("A pupil challenges you" in letter.body, met & {"a push", "a mail"}) == (True, set())
    assert any("Zuleika" in text for who, _, text in sources if who == "C")


@pytest.mark.parametrize("portal", ["open"], indirect=True)
def test_a_leak_that_is_put_in_on_purpose_is_found(portal, world, secrets, monkeypatch):
    def everybodys(viewer_id):
        return people.classmates_of(teacher)

    teacher = world.users["T"].pk
    challenges.make(maker=secrets.abroad, target=world.users["X"], options=SLOW, now=world.now)
    monkeypatch.setattr("hosting.site.tags.classmates_of", everybodys)
    found = (secrets.leaks("X", *each) for each in pages_for(secrets, "X"))
    assert next(filter(None, found)) == {"The blocked finds wendelin in /your-turn/"}


def test_the_markers_of_a_ship_and_a_tile_are_what_a_state_would_hold(world, secrets):
    own = scene_of(table.read(secrets.watched), 0).seen_by(world.rival.pk)
    board = rows_of(secrets.hidden.setup["colours"])
    assert len(secrets.leaks("V", "a state", encode({**own, "board": board}))) == 2
