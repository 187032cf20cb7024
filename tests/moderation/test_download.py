"""A player's data is sent a piece at a time."""

import json
import zlib
from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync
from django.db import connection

from core import clock, paging
from profiles import downloads, export
from tests.battleship.matches import conceded
from tests.moderation.desk import do, signed_in, write_lines
from tests.trencadis.games import win_level


@async_to_sync
async def pieces_of(response):
    return [piece async for piece in response]


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_a_large_one_is_read_as_it_is_sent_and_comes_whole(ana, now, encoding):
    lines = write_lines(ana, now, 1500)
    client, spy = signed_in(ana), Mock(side_effect=lambda execute, *query: execute(*query))
    with connection.execute_wrapper(spy):
        response = client.get("/accounts/data/", headers={"Accept-Encoding": encoding})
    before_the_first_piece = [call.args[1] for call in spy.call_args_list]
    assert before_the_first_piece
    assert not [sql for sql in before_the_first_piece if "trencadis_puzzle" in sql]
    pieces = pieces_of(response)
    assert max(map(len, pieces)) < downloads.PIECE_BYTES + 1000
    body = b"".join(pieces)
    if encoding == "gzip":
        body = zlib.decompress(body, wbits=16 + zlib.MAX_WBITS)  # As clients do: one file.
    assert [line["text"] for line in json.loads(body)["chat"]] == lines


def test_no_row_is_lost_or_repeated_between_pages(ana, biel, now, monkeypatch):
    codes = [conceded(ana, biel, now) for _ in range(3)]
    for level in (1, 2, 3):
        win_level(ana, level, now)
    whole = "".join(export.text_of(ana))
    monkeypatch.setattr(paging, "ROWS_AT_ONCE", 2)
    assert "".join(export.text_of(ana)) == whole
    assert [match["code"] for match in json.loads(whole)["matches"]] == codes


def test_it_has_former_names(desk, ana):
    for name in ("Anna", "Aina"):
        do(desk, "rename", ana, name=name)
    account = signed_in(ana).get("/accounts/data/").json()["account"]
    assert (account["name"], account["former_names"]) == ("Aina", ["ana", "Anna"])


def test_a_real_server_sends_a_large_one_whole(live):
    reader = live.player()
    lines = write_lines(reader.user, clock.now(), 4000)
    for encoding in ("identity", "gzip"):
        response = reader.get("/accounts/data/", headers={"Accept-Encoding": encoding})
        assert response.headers["Transfer-Encoding"] == "chunked"
        assert [line["text"] for line in response.json()["chat"]] == lines
