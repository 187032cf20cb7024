from django.db import models

from accounts.models import User


class Receipt(models.Model):
    """The answer to a request that had an `Idempotency-Key`. It is committed with the deed."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key_digest = models.CharField(max_length=64)
    request_digest = models.CharField(max_length=64)
    answer = models.TextField()
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key_digest"], name="receipt_once")]
