from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Chat, User


class Room(models.Model):
    is_public = models.BooleanField(default=False)
    """Open to every signed-in player. Any other room is for its members."""
    limit = models.CharField(max_length=8, choices=Chat, default=Chat.FREE, db_default=Chat.FREE)
    version = models.PositiveBigIntegerField(default=0)
    """Rises with each message written or hidden, so that a socket can tell it has missed one."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_public"], condition=Q(is_public=True), name="one_public_room"
            )
        ]

    @staticmethod
    def group_of(room_id: int) -> str:
        return f"room.{room_id}"


class Member(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    since_version = models.PositiveBigIntegerField()
    """What was said up to this version is not theirs to read."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="member_once")]


class Message(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="messages", db_index=False)
    version = models.PositiveBigIntegerField()
    author = models.ForeignKey(
        User, models.CASCADE, related_name="messages", verbose_name=_("author")
    )
    text = models.TextField(_("text"))
    phrase = models.CharField(max_length=16, blank=True, default="", db_default="")
    """If it is one of `PHRASES`, whose English is then the text."""
    key = models.BigIntegerField(null=True, editable=False)
    """The sender's own number for it."""
    hidden = models.BooleanField(_("hidden"), default=False)
    created_at = models.DateTimeField(_("when"))

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat")
        constraints = [models.UniqueConstraint(fields=["room", "version"], name="message_order")]

    def __str__(self) -> str:
        return self.text[:60]
