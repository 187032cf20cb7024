from core.refusal import Refusal, gettext_noop


class TooManyDownloads(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can download your data at most %(limit)d times an hour.")
    status = 429
