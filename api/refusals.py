"""What only the HTTP API refuses."""

from core.refusal import Refusal, gettext_noop


class NoSuchRoute(Refusal):
    code = "not_found"
    message = gettext_noop("The API has no such address. /api/docs lists them all.")
    status = 404


class WrongMethod(Refusal):
    code = "wrong_method"
    message = gettext_noop("This address takes only %(allowed)s.")
    status = 405


class WrongHost(Refusal):
    code = "wrong_host"
    message = gettext_noop("The portal does not answer under that host name.")
    status = 400


class NotAnObject(Refusal):
    code = "bad_json"
    message = gettext_noop("The body must be a JSON object, with its names in double quotes.")
    status = 400


class KeyReused(Refusal):
    code = "key_reused"
    message = gettext_noop("That Idempotency-Key has been used for a different request.")


class TooManyRequests(Refusal):
    code = "rate_limited"
    message = gettext_noop("Too many requests: the limit is %(limit)d a second.")
    status = 429


class TooManyWaiting(Refusal):
    code = "rate_limited"
    message = gettext_noop("At most %(limit)d of your requests can be waiting at once.")
    status = 429
