from django.db import models


class Lease(models.Model):
    """A server's word that it is alive, which its pulse renews. Times are play time.

    A client with no socket holds a short one of its own.
    """

    id = models.UUIDField(primary_key=True)
    expires_ms = models.BigIntegerField()
    heard_ms = models.BigIntegerField(null=True)
    """A server has dealt with every command that reached it before this. Null for a client."""
    sockets = models.PositiveIntegerField(default=0)
    failed_ms = models.BigIntegerField(null=True)
    """When a server last stalled, or kept a socket out."""


class Visit(models.Model):
    """Somebody at a place, for as long as the lease holds. It is not written while they stay."""

    id = models.UUIDField(primary_key=True)
    lease = models.ForeignKey(Lease, models.DO_NOTHING, null=True, db_constraint=False)
    """Null while a visitor who was let down is awaited."""
    place = models.CharField(max_length=40)
    user_id = models.BigIntegerField(null=True)
    device = models.CharField(max_length=32, blank=True)
    hidden = models.BooleanField(default=False, db_default=False)
    """Its page is in a tab that nobody is looking at."""
    seen_ms = models.BigIntegerField()
    """When it began."""
    lost_ms = models.BigIntegerField(null=True)
    """When the portal failed this visitor, until their game has made up for it."""

    class Meta:
        indexes = [models.Index(fields=["place", "user_id"], name="visit_by_place")]
