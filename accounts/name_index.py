"""Searching for a part of a name without reading every name. Only PostgreSQL has the index.

It holds each run of one to three characters in a name's key, less its accents. The function that
lists them is in migration 0010.
"""

from django.contrib.postgres.fields import ArrayField
from django.db import connection
from django.db.models import Case, Func, QuerySet, TextField, Value, When

from accounts import names
from accounts.models import User, named_with


class Runs(Func):
    """Of a key, those of at least so many characters, or all of a shorter key."""

    function = "accounts_name_runs"
    output_field = ArrayField(TextField())


def players_with(term: str) -> QuerySet[User]:
    """What `searched_for` finds, but for deleted accounts, whose keys are not made from a name."""
    if connection.vendor != "postgresql":
        return User.objects.searched_for(term)
    wanted = Runs(Value(names.name_key(term)), 3)
    likely = User.objects.alias(runs=Runs("name_key", 1)).filter(runs__contains=wanted)
    # In a CASE, or the planner would count the same condition twice and take any term for rare.
    return likely.filter(Case(When(named_with(term), then=True), default=False))
