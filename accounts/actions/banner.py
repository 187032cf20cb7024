"""Putting the operator's banner up, and taking it down. There is one at most."""

from django.db import transaction

from accounts.models import Banner
from sockets.publishing import publish

BANNER_GROUP = "banner"


@transaction.atomic
def put_up(*, banner: Banner) -> None:
    banner.save()
    Banner.objects.exclude(pk=banner.pk).delete()
    words = {field: getattr(banner, field) for field in ("text_en", "text_es", "text_ca")}
    publish(BANNER_GROUP, "banner", words=words)


def take_down() -> None:
    Banner.objects.all().delete()
    publish(BANNER_GROUP, "banner", words={})
