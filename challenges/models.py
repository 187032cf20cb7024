from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from accounts.models import User
from core.codes import new_code
from matches import labels
from matches.access import is_rated
from matches.rules.options import MAIN_GAME, Options, Origin


class Status(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self) -> Self:
        return self.filter(status=Status.OPEN)


class Challenge(models.Model):
    TERMS = ("game", "mode", "board", "turn_seconds", "casual", "private")

    code = models.CharField(max_length=16, unique=True, default=new_code)
    maker = models.ForeignKey(User, models.CASCADE, related_name="challenges_made")
    target = models.ForeignKey(User, models.CASCADE, related_name="challenges_received")

    game = models.CharField(max_length=32, default=MAIN_GAME, db_default=MAIN_GAME)
    mode = models.CharField(max_length=16, choices=labels.modes)
    board = models.CharField(max_length=16, choices=labels.boards)
    turn_seconds = models.PositiveIntegerField()
    casual = models.BooleanField()
    private = models.BooleanField()

    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    lapses_ms = models.BigIntegerField()
    """In play time. A live one's is put off for as long as its maker is there."""
    match_code = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, db_index=True)

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["lapses_ms"], condition=Q(status="open"), name="challenge_due")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["maker", "target"], condition=Q(status="open"), name="one_open_challenge"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.code])

    @property
    def is_casual(self) -> bool:
        return not is_rated(self.options, self.maker, self.target)

    @property
    def options(self) -> Options:
        return Options(
            self.mode,
            self.turn_seconds,
            casual=self.casual,
            private=self.private,
            origin=Origin.CHALLENGE,
            board=self.board,
            game=self.game,
        )
