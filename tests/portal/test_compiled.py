"""A query that is built once gives what it would if it were built each time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from core.compiled import compiled
from tests.people import player


def joined(after, least_id, is_bot):
    found = User.objects.filter(date_joined__gt=after, pk__gte=least_id, is_bot=is_bot)
    return found.select_related("owner").order_by("pk")


def test_each_call_has_its_own_arguments_and_its_own_rows(ana, biel, carla, now):
    bot = player("Radar", is_bot=True, owner=ana)
    User.objects.filter(pk=biel.pk).update(date_joined=now.wall - timedelta(3))
    once = compiled(joined)
    for days in (1, 5):
        for least in (0, biel.pk, carla.pk, 31_001, 2**40):
            for is_bot in (False, True):
                given = now.wall - timedelta(days), least, is_bot
                assert list(once(*given)) == list(joined(*given))
                assert once(*given)[1:3] == list(joined(*given)[1:3])
                assert once(*given).count() == joined(*given).count()
    found = once(now.wall - timedelta(1), 0, True).first()
    assert (found, found.owner) == (bot, ana)


def test_text_stays_text_and_must_go_in_as_it_is(ana):
    named = compiled(lambda name: User.objects.filter(username=name))
    assert [named(name).first() for name in ("ana", "' OR ''='", "%s")] == [ana, None, None]
    with pytest.raises(TypeError, match="as they are"):
        list(compiled(lambda name: User.objects.filter(username=name.lower()))("Ana"))


@pytest.mark.parametrize(
    "build",
    [
        lambda n: User.objects.filter(pk=n + 1),
        lambda n: User.objects.all()[:n],
        lambda n: User.objects.filter(is_bot=n > 0),
        lambda n: User.objects.filter(pk=n, date_joined__lt=timezone.now()),
    ],
)
def test_one_that_would_keep_its_first_values_is_refused(db, build):
    with pytest.raises(TypeError, match="as they are"):
        list(compiled(build)(1))
