import math

from django.db import models


class Uptime(models.Model):
    """The one row in which servers note that they are alive. Times are Unix milliseconds."""

    alive_at = models.BigIntegerField()
    downtime = models.BigIntegerField(default=0)
    """All the gaps in which no server was alive, added up, less any setting back of the clock."""
    swept_at = models.BigIntegerField(null=True)

    read_at = -math.inf
    """In a process's own copy: when it was true, on the monotonic clock."""
    told = 0
    """In a process's own copy: the latest play time that it has given out."""

    class Meta:
        db_table = "sockets_uptime"

    @property
    def play(self) -> int:
        return self.alive_at - self.downtime


class Tally(models.Model):
    """A running total for `/metrics`, to which every server adds."""

    name = models.CharField(max_length=64, primary_key=True)
    total = models.BigIntegerField()

    class Meta:
        db_table = "sockets_tally"
