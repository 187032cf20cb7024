from django.db import models


class Uptime(models.Model):
    """The one row in which servers note that they are alive. Times are Unix milliseconds."""

    alive_at = models.BigIntegerField()
    downtime = models.BigIntegerField(default=0)
    """All the gaps in which no server was alive, added up."""
    swept_at = models.BigIntegerField(null=True)
