from core.refusal import Refusal, gettext_noop


class UnknownPushService(Refusal):
    code = "unknown_push_service"
    message = gettext_noop(
        "This browser's push service is not one that the portal knows. Its operator can add it."
    )
    status = 400


class NoConfirmedAddress(Refusal):
    code = "no_confirmed_address"
    message = gettext_noop("Notifications by mail need a confirmed email address.")
