import secrets

from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q

from accounts.models import User


class Keys(models.Model):
    """The one row with which all servers sign their pushes."""

    private_pem = models.TextField()


class Receiver(models.Model):
    """Where a player has asked to be called: one browser, or their confirmed address."""

    user = models.ForeignKey(User, models.CASCADE, related_name="receivers")
    language = models.CharField(max_length=8)
    site = models.CharField(max_length=300)
    """The portal's address as the player knew it, for when `PORTAL_URL` is not set."""

    session = models.OneToOneField(Session, models.CASCADE, null=True, related_name="+")
    """A browser's login. Null is mail."""
    login_hash = models.CharField(max_length=64, blank=True)
    """A new password or a ban ends a login without deleting its session."""
    endpoint = models.TextField(blank=True)
    p256dh = models.CharField(max_length=100, blank=True)
    auth = models.CharField(max_length=30, blank=True)
    token = models.CharField(max_length=64, unique=True, default=secrets.token_urlsafe)
    """In the link that unsubscribes."""

    quiet_until = models.DateTimeField()
    """While a call is being sent, and for a while after it."""
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user"], condition=Q(session=None), name="one_by_mail")
        ]

    @property
    def is_mail(self) -> bool:
        return self.session_id is None


class Call(models.Model):
    """It is written with its cause, and deleted once it is sent or its cause is gone."""

    class Cause(models.TextChoices):
        PLACE = "place"
        TURN = "turn"
        RUNNING_OUT = "running_out"
        CHALLENGE = "challenge"
        EVENT = "event"

    receiver = models.ForeignKey(
        Receiver, models.CASCADE, related_name="calls", db_constraint=False
    )
    """Unconstrained, so that a logout at the same moment cannot fail the move that calls."""
    cause = models.CharField(max_length=16, choices=Cause)
    url = models.CharField(max_length=100, db_index=True)
    other = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    title = models.CharField(max_length=60, blank=True)
    due_at = models.DateTimeField(db_index=True)
    expires_at = models.DateTimeField()
