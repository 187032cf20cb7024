from datetime import datetime

from django.db import models
from django.db.models import Q
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _


class BannerQuerySet(models.QuerySet["Banner"]):
    def showing(self, at: datetime) -> "Banner | None":
        return self.filter(Q(ends_at=None) | Q(ends_at__gt=at)).order_by("pk").last()


class Banner(models.Model):
    """The operator's word to all players."""

    text_en = models.CharField("English", max_length=300, blank=True)
    text_es = models.CharField("Español", max_length=300, blank=True)
    text_ca = models.CharField("Català", max_length=300, blank=True)
    ends_at = models.DateTimeField(_("ends"), null=True, blank=True)

    objects = BannerQuerySet.as_manager()

    class Meta:
        verbose_name = verbose_name_plural = _("banner")

    def __str__(self) -> str:
        return self.words_in(get_language() or "")

    def words_in(self, language: str) -> str:
        """Or else in a language that it was written in."""
        written = {"en": self.text_en, "es": self.text_es, "ca": self.text_ca}
        return written.get(language) or next(filter(None, written.values()), "")
