"""What every page knows."""

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from accounts import way_back
from accounts.models import Banner
from battleship.models import Match


def portal(request: HttpRequest) -> dict[str, object]:
    def own_match() -> dict[str, str]:
        if request.user.pk is None:
            return {}
        unfinished = Match.objects.filter(seats__user=request.user.pk, seats__active=True)
        return next(
            ({"code": c, "status": s} for c, s in unfinished.values_list("code", "status")), {}
        )

    return {
        "own_match": SimpleLazyObject(own_match),
        "here": SimpleLazyObject(lambda: way_back.page_of(request)),
        "banner": SimpleLazyObject(lambda: Banner.objects.showing(timezone.now()) or ""),
        "is_closed_portal": bool(settings.SIGNUP_CODE),
        "has_mail": settings.HAS_MAIL,
    }
