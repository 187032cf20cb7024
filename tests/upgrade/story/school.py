"""Class accounts, whose names get into every place where a name can be copied.

A pupil goes by the account on their first card. Berta, Quim and Sílvia are in no class.
"""

import html
import re

from tests.api.programs import Program
from tests.battleship.matches import SHIPS
from tests.people import PASSWORD
from tests.upgrade.games import Game, win_puzzle
from tests.upgrade.gathering import Gathering
from tests.upgrade.story import accounts, friends, matches, programs, puzzles
from tests.upgrade.story.cast import cookie_of, say, say_phrase
from tests.upgrade.story.events import LONG, QUICK
from tests.upgrade.story.moderation import id_in

LISTS = [
    ("Teresa", "6B", ["Marc Soler", "Aina Ferrer", "Joan Vidal", "Joan Vilalta", "Iker Gómez"]),
    ("Teresa", "6b", ["Núria Puig", "Omar Haddad", "Zoe Ribas"]),
    ("Teresa", " 6 B ", ["Łukasz Kowalski", "Vera Lloret", "Ugo Neri"]),
    ("Ramon", "5è A", ["Emma Costa", "Nil Batlle"]),
]
NEVER_LOGS_IN = "Ugo.N"
CARD = re.compile(r"<li>\s*<p><b>(.*?)</b>.*?<dd>(.*?)</dd>.*?<dd>(.*?)</dd>", re.S)


def play(cast, post):
    for name in ("Teresa", "Ramon"):
        cast.sign_up(name)
        cast.server.run("moderator", "add", name)
    for name in ("Berta", "Quim"):
        cast.sign_up(name)
    post.ask_for_mail(cast.sign_up("Sílvia", email="silvia@example.org"), "silvia@example.org")
    school = School(cast, post)
    school.hand_out_cards()
    school.set_up_accounts()
    school.play_matches()
    school.finish_events()
    school.talk_and_be_reported()
    school.make_friends()
    school.change_and_leave()
    school.leave_matches_running()
    school.leave_events_running()
    return school.notes()


class School:
    def __init__(self, cast, post):
        self.cast, self.post, self.teacher = cast, post, cast["Teresa"]
        self.cards, self.pupils, self.devices = [], {}, {}
        self.matches, self.events, self.challenges = {}, {}, {}

    def __getitem__(self, name):
        return self.devices.get(name) or self.cast[name]

    def notes(self):
        for account, device in self.devices.items():
            self.pupils[account] |= {"name": device.name, "cookie": cookie_of(device)}
        parts = ("cards", "pupils", "matches", "events", "challenges")
        return {part: getattr(self, part) for part in parts}

    def hand_out_cards(self):
        for moderator, typed, names in LISTS:
            fields = {"school_class": typed, "names": "\n".join(names)}
            preview = self[moderator].post("/admin/classes/", **fields).text
            confirmed = html.unescape(re.search(r'name="confirmed" value="(.*?)"', preview)[1])
            page = self[moderator].post("/admin/classes/", confirmed=confirmed, **fields)
            for full_name, account, password in _cards_on(page):
                pk = id_in(self[moderator], "accounts/user", account)
                self.pupils[account] = {"id": pk, "full_name": full_name, "class": typed}
                self.pupils[account]["made_by"] = moderator
                self._take_card(account, password)

    def _take_card(self, account, password):
        pupil, device = self.pupils[account], self.cast.visitor()
        card = {"account": account, "password": password, "class": pupil["class"], "void": None}
        self.cards.append(card)
        pupil["password"], device.name, self.devices[account] = password, account, device
        if account != NEVER_LOGS_IN:
            device.follow("/accounts/login/", login=account, password=password)

    def _void_card(self, account, why):
        [card] = [card for card in self.cards if card["account"] == account and not card["void"]]
        card["void"] = why

    def _do(self, deed, account, **fields):
        return self.teacher.post(f"/admin/do/{deed}/{self.pupils[account]['id']}/", **fields)

    def set_up_accounts(self):
        [(_, account, password)] = _cards_on(self._do("card", "Joan.Vid", reason="L'ha perduda"))
        self._void_card(account, "replaced")
        self._take_card(account, password)

        aina, notes = self["Aina.F"], self.pupils["Aina.F"]
        passwords = {"oldpassword": notes["password"], "password1": PASSWORD, "password2": PASSWORD}
        aina.follow("/accounts/password/change/", **passwords)
        self._void_card("Aina.F", "password changed")
        notes |= {"password": PASSWORD, "email": "aina.ferrer@example.org"}
        aina.follow("/accounts/email/", email=notes["email"], action_add="")
        self.post.confirm(aina, notes["email"])

        omar = self.pupils["Omar.H"]
        omar["two_step"] = accounts.turn_on_two_step(self["Omar.H"], omar["password"])
        lukasz = self["Łukasz.K"]
        self.pupils["Łukasz.K"] |= {
            "token": programs.make_token(lukasz, "Portàtil de Łukasz.K", may_play="on"),
            "bot": {"name": "Periscopi", "token": programs.make_bot(lukasz, "Periscopi")},
        }
        self.post.subscribe(self["Vera.L"])

        for account in ("Núria.P", "Marc.S", "Zoe.R"):
            puzzles.win_a_level_and_the_daily(self[account])

    def play_matches(self):
        for winner, loser in [
            ("Núria.P", "Berta"),
            ("Quim", "Marc.S"),
            ("Marc.S", "Aina.F"),
            ("Łukasz.K", "Núria.P"),
            ("Iker.G", "Berta"),
            ("Zoe.R", "Quim"),
            ("Emma.C", "Nil.B"),
            ("Berta", "Emma.C"),
        ]:
            game = Game.seat(self.cast, [self[winner], self[loser]]).start()
            say_phrase(game.wires[0], "good_luck")
            if winner == "Núria.P":
                game.won_by(self[winner])
                assert self[loser].get(f"/matches/{game.code}/analysis/").status_code == 200
            else:
                matches.concede(game)
            self.matches[f"{winner} beat {loser}"] = game.code

    def _organise(self, key, title, kind, entrants, **terms):
        event = Gathering.organise(self.teacher, title, kind, **QUICK, **terms)
        self.events[key] = {"code": event.code, "entrants": entrants}
        return event.admit(*(self[name] for name in entrants))

    def finish_events(self):
        for guest in ("Pol Convidat", "Mar Convidada"):
            self.cast.newcomer(guest)
        names = ["Núria.P", "Marc.S", "Iker.G", "Zoe.R", "Berta", "Pol Convidat"]
        players = [self[name] for name in names]
        swiss = self._organise("public, finished", "Torneig obert", "swiss", names, rounds=1)
        swiss.attend(*players)
        # An organiser may call an entrant anything, and a teacher knows their full names.
        entrant = swiss.wires[self["Marc.S"]].state["you"]
        swiss.do(f"entrants/{entrant}/rename", name=self.pupils["Marc.S"]["full_name"])
        swiss.do("start")
        swiss.do("next")
        swiss.play_round(*players)

        names = ["Łukasz.K", "Aina.F", "Iker.G", "Zoe.R", "Quim", "Mar Convidada"]
        players = [self[name] for name in names]
        terms = {"rounds": 1, "difficulty": 1, "private": "on"}
        race = self._organise("private, finished", "Cursa de 6B", "race", names, **terms)
        race.attend(*players).do("start")
        for player in players:
            win_puzzle(player.at_puzzle(race.next_game_of(player)))
        for event in (swiss, race):
            event.until(status="over")
            event.leave()

    def talk_and_be_reported(self):
        phrases = {"Núria.P": "hello", "Marc.S": "wow", "Iker.G": "again", "Zoe.R": "thanks"}
        ids = {}
        for name, phrase in (phrases | {"Łukasz.K": "have_fun", "Emma.C": "goodbye"}).items():
            wire = self[name].socket("/ws/lobby/")
            ids[name] = say_phrase(wire, phrase)
            wire.close()
        berta, quim = self["Berta"], self["Quim"]
        wire = berta.socket("/ws/lobby/")
        say(wire, "Ben jugat, Núria.P! I tu també, Iker.G")
        line = say(wire, "Algú ha vist en łukasz.k o la Zoe.R?")
        wire.close()
        berta.follow("/report/", player="Núria.P", reason="cheating", note="Núria.P no falla mai")
        quim.follow("/report/", message=ids["Marc.S"], reason="spam", note="Marc.S no para")
        self["Łukasz.K"].follow("/report/", message=line, reason="other", note="Diu el meu nom")
        warned = self._do("warning", "Marc.S", reason="Marc.S, prou de frases", hours=24 * 7)
        assert warned.status_code == 302
        quim.follow("/players/Nil.B/block/")

    def make_friends(self):
        """An outsider may neither follow nor challenge a pupil, but may a pupil's bot."""
        for follower, followed in [
            ("Núria.P", "Berta"),
            ("Marc.S", "Quim"),
            ("Zoe.R", "Berta"),
            ("Marc.S", "Aina.F"),
            ("Aina.F", "Marc.S"),
            ("Berta", "Periscopi"),
        ]:
            self[follower].follow(f"/players/{followed}/follow/")
        for maker, target in [
            ("Núria.P", "Quim"),
            ("Emma.C", "Berta"),
            ("Aina.F", "Joan.Vil"),
            ("Łukasz.K", "Vera.L"),
            ("Quim", "Periscopi"),
            ("Marc.S", "Sílvia"),
        ]:
            self.challenges[f"{maker} to {target}"] = friends.challenge(self[maker], target)
        self.post.await_call("silvia@example.org")
        for page in ("follow", "challenge"):
            assert self["Berta"].post(f"/players/Núria.P/{page}/", turn_days=3).status_code == 403

    def change_and_leave(self):
        renamed = self._do("rename", "Iker.G", name="Iker.Gomez", reason="Iker.G és poc clar")
        assert renamed.status_code == 302
        self["Iker.G"].name = "Iker.Gomez"
        self["Zoe.R"].follow("/accounts/delete/", password=self.pupils["Zoe.R"]["password"])
        self["Zoe.R"].name = None
        self._void_card("Zoe.R", "deleted")
        self["Ramon"].follow("/accounts/delete/", password=PASSWORD)

    def leave_matches_running(self):
        for maker, target in (("Núria.P", "Berta"), ("Marc.S", "Aina.F"), ("Vera.L", "Sílvia")):
            code = friends.accept(self[target], friends.challenge(self[maker], target))
            friends.leave_in_mid_salvo(Game.at(code, self[maker], self[target]).place())
            self.matches[f"slow, {maker} and {target}"] = code

        # The receipt keeps the answer, which is the match's state with both names.
        code = friends.accept(self["Quim"], friends.challenge(self["Aina.F"], "Quim", casual="on"))
        token = programs.make_token(self["Quim"], "Guió", may_play="on")
        program, path = Program(self.cast, token=token), f"/matches/{code}/commands"
        receipt = programs.send_once(program, "fleet", path, type="place", ships=SHIPS)
        self.matches["slow, Aina.F and Quim"] = code
        self.pupils["Aina.F"]["in_a_receipt"] = {"token": token, **receipt}

        self.matches["waiting, Nil.B"] = self["Nil.B"].create_match()
        self.matches["waiting and slow, Łukasz.K"] = self["Łukasz.K"].create_match(turn_days=2)

    def leave_events_running(self):
        """In each, the first two are in the middle of a match and the others are away."""
        names = ["Núria.P", "Berta", "Omar.H", "Emma.C", "Mar Convidada"]
        public = self._organise("public, running", "Arena oberta", "arena", names, **LONG)
        names = ["Joan.Vid", "Pol Convidat", "Joan.Vil", "Vera.L", "Iker.G", "Quim"]
        terms = {"private": "on", **LONG}
        private = self._organise("private, running", "Arena de 6B", "arena", names, **terms)

        organiser, names = self["Marc.S"], ["Marc.S", "Quim", "Aina.F", "Sílvia"]
        form = organiser.get("/events/new/").text
        title = html.unescape(re.search(r'name="name" value="(.*?)"', form)[1])
        own = Gathering.organise(organiser, title, "arena", **QUICK, **LONG)
        own.admit(*(self[name] for name in names))
        self.events["a pupil's own"] = {"code": own.code, "entrants": names, "title": title}
        self["Berta"].follow("/report/", event=own.code, reason="name", note="Hi surt Marc.S")

        by_code = {event["code"]: event for event in self.events.values()}
        for event in (public, private, own):
            notes = by_code[event.code]
            players = [self[name] for name in notes["entrants"][:2]]
            event.attend(*players).do("start")
            [game] = event.next_matches(*players)
            game.fire(hit=True)
            game.leave()
            event.leave()
            notes["match"] = game.code


def _cards_on(page):
    return [tuple(map(html.unescape, card)) for card in CARD.findall(page.text)]
