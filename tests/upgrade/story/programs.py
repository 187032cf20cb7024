"""Bots, tokens and the HTTP API."""

import re

from tests.api.programs import Program, play_out, seated
from tests.upgrade.gathering import Gathering


def token_from(player, path, **fields):
    return re.search(r'id="token" value="([^"]+)"', player.post(path, **fields).text)[1]


def make_bot(owner, name):
    return token_from(owner, "/accounts/programs/bots/", bot_name=name)


def make_token(player, name, **rights):
    return token_from(player, "/accounts/programs/tokens/", name=name, **rights)


def send_once(program, key, path, **fields):
    """Returns all that is needed to send it again."""
    response = program.http.post(path, json=fields, headers={"Idempotency-Key": key})
    assert response.is_success, response.text
    return {"key": key, "path": path, "fields": fields, "answer": response.json()}


def play(cast):
    owner = cast.sign_up("Ada")
    revoked = make_token(owner, "Perdut", may_play="on")
    cast.server.run("token", owner.name, "--revoke")
    tokens = {
        "revoked": revoked,
        "playing": make_token(owner, "Portàtil", may_play="on"),
        "read-only": make_token(owner, "Marcador"),
        "Sonar": make_bot(owner, "Sonar"),
        "Radar": cast.server.run("bot", "Radar").strip(),
    }
    bots = [Program(cast, token=tokens[name]) for name in ("Sonar", "Radar")]
    rated = seated(*bots)
    play_out(rated, *bots)
    event = Gathering.organise(owner, "Lliga de bots", "arena", bots="on")
    for bot in bots:
        bot.post(f"/events/{event.code}/join")
    receipt = send_once(Program(cast, token=tokens["playing"]), "first", "/puzzles/free")
    return {"tokens": tokens, "rated": rated, "event": event.code, "receipt": receipt}
