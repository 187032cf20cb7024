from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Block, Chat, User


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

    def limit_for(self, user: User) -> Chat:
        """What the user may write here, and is shown."""
        if self.is_public and user.temporary:
            return Chat.OFF
        return Chat.strictest(self.limit, user.chat_limit)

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


class MessageQuerySet(models.QuerySet["Message"]):
    def addressed_to(self, user_id: int) -> Self:
        """All that was said in the user's hearing, whether or not it is shown to them."""
        was_there = Member.objects.filter(
            room=OuterRef("room"), user=user_id, since_version__lt=OuterRef("version")
        )
        return self.filter(Q(room__is_public=True) | Exists(was_there))

    def shown_to(self, user_id: int) -> Self:
        blocked = Block.objects.filter(blocker=user_id).values("blocked")
        their_bots = User.objects.filter(owner__in=blocked)
        heard = self.addressed_to(user_id).filter(hidden=False)
        return heard.exclude(author__in=blocked).exclude(author__in=their_bots)

    def within(self, limit: Chat) -> Self:
        if limit is Chat.OFF:
            return self.none()
        return self if limit is Chat.FREE else self.exclude(phrase="")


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

    objects = MessageQuerySet.as_manager()

    class Meta:
        verbose_name = _("chat message")
        verbose_name_plural = _("chat")
        constraints = [models.UniqueConstraint(fields=["room", "version"], name="message_order")]

    def __str__(self) -> str:
        return self.text[:60]
