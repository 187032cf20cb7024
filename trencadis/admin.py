"""What moderators see of Trencadís."""

from django.contrib import admin

from moderation.admin.base import ReadOnlyList
from moderation.admin.site import site
from trencadis.models import Progress


@admin.register(Progress, site=site)
class LevelStatistics(ReadOnlyList[Progress]):
    list_display = fields = ("user", "level", "stars", "won", "played", "points")
    list_filter = ("stars", "level")
    list_select_related = ("user",)
    player_fields = ("user",)
