"""The index that a search for players uses on PostgreSQL."""

import pytest
from django.db import connection

from accounts import name_index, names, searching
from accounts.models import User
from tests.people import player

NAMES = ("Núria", "Marc_10", "İlkay", "Straße", "Σοφία", "Мария", "한국어", "col·legi", "Nguyễn")


@pytest.mark.patient
def test_it_finds_what_reading_every_name_finds(db):
    for name in NAMES:
        player(name)
    parts = {name[at : at + n] for name in NAMES for at in range(len(name)) for n in (1, 2, 3, 5)}
    unaccented = {"nuria", "nguyen", "ilkay", "strasse", "rnarc", "l0", "\u0301", "zz"}
    for term in {*parts, *map(str.upper, parts), *unaccented}:
        assert set(name_index.players_with(term)) == set(User.objects.searched_for(term)), term
    assert [each.username for each in name_index.players_with("nguyen")] == ["Nguyễn"]


def test_letters_that_a_search_takes_for_the_same_are_the_same_in_the_index(db):
    with connection.cursor() as cursor:
        for letters in searching._VARIANTS.values():
            cursor.execute(
                "SELECT count(DISTINCT accounts_name_runs(key, 1)) FROM unnest(%s::text[]) AS key",
                [[names.name_key(letter) for letter in letters]],
            )
            assert cursor.fetchone() == (1,), letters


@pytest.mark.parametrize("term", ["z", "nu", "Núria"])
def test_a_term_of_any_length_can_use_it(db, term):
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
    assert "Index Scan on name_runs" in name_index.players_with(term).explain()
