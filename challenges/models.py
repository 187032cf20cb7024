from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from accounts.models import Block, User
from battleship import labels
from battleship.rules.battle import are_rivals
from battleship.rules.board import Board
from battleship.rules.options import Mode, Options, Origin
from sockets.codes import new_code


class Status(models.TextChoices):
    OPEN = "open"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self) -> Self:
        return self.filter(status=Status.OPEN)

    def shown(self) -> Self:
        """To their targets. The maker of one that is not is never told so."""
        of_maker = Q(blocked=OuterRef("maker")) | Q(blocked__bots=OuterRef("maker"))
        blocks = Block.objects.filter(of_maker, blocker=OuterRef("target"))
        return self.exclude(Exists(blocks))


class Challenge(models.Model):
    TERMS = ("mode", "board", "turn_seconds", "casual", "private")

    code = models.CharField(max_length=16, unique=True, default=new_code)
    maker = models.ForeignKey(User, models.CASCADE, related_name="challenges_made")
    target = models.ForeignKey(User, models.CASCADE, related_name="challenges_received")

    mode = models.CharField(max_length=16, choices=labels.MODES)
    board = models.CharField(max_length=16, choices=labels.BOARDS)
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
        has_guest = self.maker.temporary or self.target.temporary
        has_bot = not are_rivals(self.maker.bot_of, self.target.bot_of)
        return self.casual or has_guest or has_bot or self.board != Board.STANDARD

    @property
    def options(self) -> Options:
        return Options(
            Mode(self.mode),
            self.turn_seconds,
            casual=self.casual,
            private=self.private,
            origin=Origin.CHALLENGE,
            board=Board(self.board),
        )
