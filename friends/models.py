from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef

from accounts.models import User


class FollowQuerySet(models.QuerySet["Follow"]):
    def returned(self) -> Self:
        back = Follow.objects.filter(follower=OuterRef("followed"), followed=OuterRef("follower"))
        return self.filter(Exists(back))


class Follow(models.Model):
    follower = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="+")

    objects = FollowQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["follower", "followed"], name="follow_once")]
