"""Every movement of points."""

from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import glicko
from accounts.models.users import User


class LedgerQuerySet(models.QuerySet["LedgerRow"]):
    def counting(self) -> Self:
        """The results that have not been refunded."""
        refund = LedgerRow.objects.filter(
            match_code=models.OuterRef("match_code"), kind=LedgerRow.Kind.REFUND
        )
        return self.filter(~models.Exists(refund), kind=LedgerRow.Kind.RESULT)


class LedgerRow(models.Model):
    """One movement of a player's points. Rows are added and never changed."""

    class Kind(models.TextChoices):
        RESULT = "result", _("result")
        REFUND = "refund", _("refund")

    user = models.ForeignKey(User, models.PROTECT, related_name="ledger", verbose_name=_("player"))
    opponent = models.ForeignKey(User, models.PROTECT, related_name="+", verbose_name=_("opponent"))
    match_code = models.CharField(_("match"), max_length=16, db_index=True)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    won = models.BooleanField(_("won"))
    rating_before = models.FloatField()
    deviation_before = models.FloatField()
    volatility_before = models.FloatField()
    rating_after = models.FloatField()
    deviation_after = models.FloatField()
    volatility_after = models.FloatField()
    created_at = models.DateTimeField(_("when"), db_index=True)

    objects = LedgerQuerySet.as_manager()

    class Meta:
        verbose_name = _("ledger row")
        verbose_name_plural = _("ledger")
        constraints = [
            models.UniqueConstraint(fields=["user", "match_code", "kind"], name="points_move_once")
        ]

    def __str__(self) -> str:
        return f"{self.match_code} {self.change:+d}"

    @property
    def change(self) -> int:
        return round(self.rating_after) - round(self.rating_before)

    @property
    def before(self) -> glicko.Rating:
        return glicko.Rating(self.rating_before, self.deviation_before, self.volatility_before)

    @property
    def after(self) -> glicko.Rating:
        return glicko.Rating(self.rating_after, self.deviation_after, self.volatility_after)
