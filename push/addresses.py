"""The address at which a player can be called by mail."""

from allauth.account.models import EmailAddress
from django.conf import settings


def confirmed_address_of(user_id: int) -> str | None:
    """None on a portal without mail."""
    confirmed = EmailAddress.objects.filter(user=user_id, verified=True).order_by("-primary")
    return confirmed.values_list("email", flat=True).first() if settings.HAS_MAIL else None
