from core.refusal import Refusal, gettext_noop


class FollowsTooMany(Refusal):
    code = "too_many_followed"
    message = gettext_noop("You can follow at most %(limit)d players.")
