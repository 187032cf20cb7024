from allauth.core.internal import ratelimit
from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Players")

    def ready(self) -> None:
        # allauth locks an address's count of tries, and tells whoever cannot get the lock that they
        # tried too often. The wait must outlast a holder that is slow or has died.
        ratelimit.CACHE_LOCK_TIMEOUT = 2
        ratelimit.CACHE_LOCK_WAIT_TIMEOUT = 15
