"""Classes and clubs, and each user's place in one."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User
from core.codes import new_code


class Group(models.Model):
    class Kind(models.TextChoices):
        CLASS = "class", _("Class")
        CLUB = "club", _("Club")

    code = models.CharField(_("code"), max_length=16, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=60)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    is_let_out = models.BooleanField(_("plays with the rest of the portal"), default=False)
    """For a class. Its pupils then show outside it, by their accounts' made-up names."""
    created_at = models.DateTimeField(_("opened"))

    class Meta:
        verbose_name = _("group")
        verbose_name_plural = _("groups")

    def __str__(self) -> str:
        return self.name


class MembershipQuerySet(models.QuerySet["Membership"]):
    def pupils(self) -> Self:
        return self.filter(role=Membership.Role.PUPIL)

    def leaders(self) -> Self:
        return self.filter(role=Membership.Role.LEADER)


class Membership(models.Model):
    class Role(models.TextChoices):
        LEADER = "leader"
        MEMBER = "member"
        PUPIL = "pupil"

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=8, choices=Role)
    name = models.CharField(max_length=60, blank=True)
    """What the group calls them. A pupil's real name is stored here, and copied nowhere."""
    login = models.CharField(max_length=120, blank=True, db_index=True)
    """What a pupil's card says, as `names.login_key` folds it."""
    joined_at = models.DateTimeField()

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "user"], name="membership_once"),
            models.UniqueConstraint(
                fields=["user"], condition=Q(role="pupil"), name="pupil_of_one_class"
            ),
        ]
