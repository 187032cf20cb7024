"""Running an event and playing in it, for the story and for the tests."""

from tests.upgrade.games import Game


class Gathering:
    def __init__(self, code, organiser):
        self.code, self.organiser = code, organiser
        self.wires = {}
        self._seen = set()

    @classmethod
    def organise(cls, organiser, name, kind, **terms):
        return cls(organiser.follow("/events/new/", name=name, kind=kind, **terms), organiser)

    def do(self, control, **fields):
        return self.organiser.follow(f"/events/{self.code}/{control}/", **fields)

    def admit(self, *players):
        """Whoever has no account is a guest, with their name in this event alone."""
        for player in players:
            player.follow(f"/events/{self.code}/join/", as_guest="on", name=player.name)
        return self

    def attend(self, *players):
        """Only those who have the event open are given games."""
        for player in players:
            self.wires[player] = player.socket(f"/ws/events/{self.code}/")
            self.wires[player].until()
        return self

    def leave(self, *players):
        for player in players or list(self.wires):
            self.wires.pop(player).close()

    def until(self, condition=lambda state: True, **wanted):
        """As the organiser sees it, which is with every entrant."""
        wire = self.organiser.socket(f"/ws/events/{self.code}/")
        state = wire.until(condition, **wanted)
        wire.close()
        return state

    def next_game_of(self, player):
        """The code of the first that has not been asked for before."""
        url = self.wires[player].until(
            lambda state: state["your_url"] and (player, state["your_url"]) not in self._seen
        )["your_url"]
        self._seen.add((player, url))
        return url.split("/")[-2]

    def next_matches(self, *players):
        """Of players who meet one another. Each match has its fleets placed."""
        codes = {player: self.next_game_of(player) for player in players}
        return [
            Game.at(code, *(player for player in players if codes[player] == code)).place()
            for code in dict.fromkeys(codes.values())
        ]

    def play_round(self, *players):
        """Whoever is named earlier wins."""
        for game in self.next_matches(*players):
            game.won_by(min(game.players, key=players.index))


def scores_in(state):
    return {row["name"]: row["score"] for row in state["standings"]}
