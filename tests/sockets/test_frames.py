import json
from random import Random

import pytest
from websockets.exceptions import InvalidStatus

from tests.battleship.matches import SHIPS, Duel

ODD_VALUES = [
    None, True, False, 0, -1, 1, 2, 10**30, 1.5, float("nan"), "", " ", "\0", "\ud800", "A1", "j10",
    "R4+", "moves", "%(name)s", "<b>", "é" * 600, [], [[]], [None], [{}], {}, {"type": "sync"},
]  # fmt: skip
GOOD_FRAMES = {
    "match": [
        {"type": "place", "ships": SHIPS},
        {"type": "fire", "cell": "B7", "version": 3},
        {"type": "chat", "text": "hello"},
        *({"type": type} for type in ("start", "claim", "rematch", "free_seat", "sync")),
    ],
    "puzzle": [
        {"type": "shift", "move": "R4+", "n": 1},
        {"type": "exchange", "gain": "time", "exchanges_left": 3},
        *({"type": type} for type in ("pause", "resume", "sync")),
    ],
}


def mangled(value, random):
    if isinstance(value, dict) and random.random() < 0.95:
        return {key: mangled(item, random) for key, item in value.items() if random.random() < 0.95}
    if isinstance(value, list) and random.random() < 0.8:
        return [mangled(item, random) if random.random() < 0.3 else item for item in value]
    return value if random.random() < 0.7 else random.choice(ODD_VALUES)


def fuzzed(frames, random):
    text = json.dumps(mangled(random.choice(frames), random))
    cut = random.randrange(len(text))
    return random.choice(
        [text] * 7
        + [text[:cut], text[:cut] + chr(random.randrange(128)) + text[cut:], text.encode()]
    )


@pytest.mark.parametrize("kind", GOOD_FRAMES)
def test_no_frame_raises_or_closes_the_socket(live, kind):
    if kind == "match":
        wire = Duel.seat(live).wires[0]
    else:
        player = live.player()
        wire = player.at_puzzle(
            player.follow(
                "/trencadis/random/", difficulty=5, time_mode="attack", limited_moves="on"
            )
        )
    random = Random(kind)
    for _ in range(2000):
        wire.connection.send(fuzzed(GOOD_FRAMES[kind], random))
    wire.send("ping")
    while wire.receive()["type"] != "pong":
        pass
    errors = wire.heard("error")
    assert all(error["message"] for error in errors)
    assert {"bad_json", "bad_field", "unknown_type", "binary_frame"} <= {
        error["code"] for error in errors
    }
    assert "server_error" not in {error["code"] for error in errors}


@pytest.mark.parametrize("origin", [None, "null", "https://elsewhere.test", "http://127.0.0.1:9"])
def test_a_foreign_or_missing_origin_is_refused_at_the_handshake(live, origin):
    player = live.player()
    with pytest.raises(InvalidStatus):
        player.at_match(player.create_match(), origin=origin)


@pytest.mark.parametrize(
    "path", ["/ws/matches/abcdefghjk/", "/ws/trencadis/abcdefghjk/", "/ws/nothing/"]
)
def test_an_unknown_socket_is_refused_at_the_handshake(live, path):
    with pytest.raises(InvalidStatus, match="403"):
        live.player().socket(path)


def test_errors_are_in_the_callers_language(live):
    wire = live.visitor().socket("/ws/lobby/", **{"Accept-Language": "ca,es;q=0.8"})
    wire.connection.send("{")
    assert wire.next("error")["message"] == "Una trama ha de ser un objecte JSON."
