"""A game's rows. Times ending in `_ms` are play time (see `core.clock`)."""

from datetime import date
from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Value
from django.db.models.functions import Concat
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.codes import new_code
from core.compiled import compiled
from sockets.models import Visit
from sockets.store import Store
from trencadis import labels

CONTACT_LOST_MS = 12_000
"""A game that no socket is at pauses from its last command after this long."""


UNTOUCHED_MS = 7 * 24 * 60 * 60_000


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def open(self) -> Self:
        return self.filter(status="playing")

    def due(self, play_ms: int) -> Self:
        """Running games that are out of time or out of contact."""
        out_of_contact = Q(contact_ms__lt=play_ms - CONTACT_LOST_MS) & ~Exists(
            Visit.objects.filter(place=Concat(Value(STORE.places), OuterRef("code")))
        )
        return self.filter(out_of_contact | Q(expires_ms__lte=F("contact_ms")), needs_contact=True)

    def untouched(self, play_ms: int) -> Self:
        return self.open().filter(contact_ms__lt=play_ms - UNTOUCHED_MS)

    def won_alone(self) -> Self:
        return self.filter(status="won", state__hinted=False, restarted=False)

    def ranking(self, day: date) -> Self:
        return self.filter(day=day, ranked=True, status="won").order_by("moves", "played_ms", "pk")


class Puzzle(models.Model):
    """One game. `state` is what its `setup` and `commands` lead to, kept to make a move cheap."""

    code = models.CharField(max_length=16, unique=True, default=new_code)
    user = models.ForeignKey(User, models.CASCADE, related_name="puzzles", db_index=False)
    mode = models.CharField(max_length=16, choices=labels.MODES)
    level = models.PositiveSmallIntegerField(null=True)
    day = models.DateField(null=True)
    ranked = models.BooleanField(default=False)
    """The first attempt at that day's puzzle."""
    event_code = models.CharField(max_length=16, blank=True, default="", db_default="")
    sealed = models.BooleanField(default=False, db_default=False)
    """Its solution waits for the end of its event."""
    choice = models.JSONField(null=True)
    """What was picked on Random's screen."""
    lesson = models.PositiveSmallIntegerField(null=True)
    exercise = models.PositiveSmallIntegerField(null=True)
    restarted = models.BooleanField(default=False, db_default=False)
    """Its player has met this opening before, so it sets no record."""

    setup = models.JSONField()
    solution = models.TextField(default="")
    par = models.PositiveSmallIntegerField(null=True)

    version = models.PositiveIntegerField(default=1)
    state = models.JSONField()
    plan = models.TextField(default="")
    """The moves that hints will give, so that following them always finishes the board."""
    coached_from = models.CharField(max_length=45, blank=True, default="", db_default="")
    """The board on which the coach's last step began."""
    device = models.CharField(max_length=32, blank=True, default="", db_default="")
    """The one that plays it now. Sockets that do not name themselves share the empty name."""
    status = models.CharField(max_length=16, default="playing")
    moves = models.PositiveSmallIntegerField(default=0)
    played_ms = models.BigIntegerField(default=0)
    needs_contact = models.BooleanField(default=False)
    """The clock runs, and would pause if the connection were lost."""
    contact_ms = models.BigIntegerField()
    expires_ms = models.BigIntegerField(null=True)
    stars = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveIntegerField(null=True)

    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["user", "mode", "-id"], name="puzzle_history"),
            models.Index(fields=["id"], condition=Q(needs_contact=True), name="puzzle_running"),
            models.Index(
                fields=["day", "moves", "played_ms", "id"],
                condition=Q(ranked=True, status="won"),
                name="daily_ranking",
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "mode"], condition=Q(status="playing"), name="one_open_game_a_mode"
            ),
            models.UniqueConstraint(
                fields=["day", "user"], condition=Q(ranked=True), name="one_ranked_attempt"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("trencadis_game", args=[self.code])

    @property
    def fewest_known(self) -> int:
        """Until the solver has found par, that is the shuffle's way back."""
        return self.par or len(self.solution.split())


STORE = Store(Puzzle, places="puzzle.", due="expires_ms")


class LoggedCommand(models.Model):
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="commands")
    text = models.CharField(max_length=8)
    at_ms = models.BigIntegerField()


class Progress(models.Model):
    """One player's statistics for one level. Stars and points are those of the best win."""

    user = models.ForeignKey(
        User, models.CASCADE, related_name="progress", db_index=False, verbose_name=_("player")
    )
    level = models.PositiveSmallIntegerField(_("level"))
    stars = models.PositiveSmallIntegerField(_("stars"), default=0)
    won = models.PositiveIntegerField(_("won"), default=0)
    played = models.PositiveIntegerField(_("played"), default=0)
    points = models.PositiveIntegerField(_("points"), default=0)
    helped_at = models.DateTimeField(null=True)
    """The last hint or "Show me". A reset keeps it."""

    class Meta:
        verbose_name = _("level statistics")
        verbose_name_plural = _("level statistics")
        constraints = [models.UniqueConstraint(fields=["user", "level"], name="progress_once")]

    def __str__(self) -> str:
        return f"{self.user}: {self.level}"


class Score(models.Model):
    """A player's totals over all levels, for the leaderboard. There is none before a first win."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="score")
    points = models.PositiveIntegerField()
    stars = models.PositiveSmallIntegerField()
    levels = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [models.Index(fields=["-points", "user"], name="trencadis_leaderboard")]


class Daily(models.Model):
    """Drawn at random when it is first asked for, so that nobody can work it out beforehand."""

    day = models.DateField(unique=True)
    opening = models.CharField(max_length=45)
    solution = models.TextField()
    par = models.PositiveSmallIntegerField(null=True)


@compiled
def with_code(code: str) -> models.QuerySet[Puzzle]:
    return Puzzle.objects.filter(code=code)
