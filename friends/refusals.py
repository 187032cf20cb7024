from sockets.refusal import Refusal, gettext_noop


class ClassOnly(Refusal):
    code = "class_only"
    message = gettext_noop("Only their own class can follow or challenge this player.")
    status = 403


class FollowsTooMany(Refusal):
    code = "too_many_followed"
    message = gettext_noop("You can follow at most %(limit)d players.")
