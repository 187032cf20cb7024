import pytest

from tests.moderation.desk import signed_in
from tests.people import moderator


@pytest.fixture
def mod(db):
    return moderator()


@pytest.fixture
def desk(mod):
    return signed_in(mod)
