from uuid import uuid4

from sockets.models import Lease


def lease_for(seconds, now):
    """As a server's that keeps up with its players for so long."""
    return Lease.objects.create(pk=uuid4(), expires_ms=now.after(seconds).play).pk
