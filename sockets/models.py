from django.db import models


class Uptime(models.Model):
    """The one row in which servers note that they are alive. Times are Unix milliseconds."""

    alive_at = models.BigIntegerField()
    downtime = models.BigIntegerField(default=0)
    """All the gaps in which no server was alive, added up."""
    swept_at = models.BigIntegerField(null=True)


class Lease(models.Model):
    """A server's word that it is alive, which its pulse renews."""

    id = models.UUIDField(primary_key=True)
    expires_ms = models.BigIntegerField()
    """Play time."""
    sockets = models.PositiveIntegerField(default=0)


class Tally(models.Model):
    """A running total for `/metrics`, to which every server adds."""

    name = models.CharField(max_length=64, primary_key=True)
    total = models.BigIntegerField()
