from core.refusal import Refusal, gettext_noop


class NoSuchChallenge(Refusal):
    code = "not_found"
    message = gettext_noop("You have no challenge with that code.")
    status = 404


class NotTakingChallenges(Refusal):
    code = "not_taking_challenges"
    message = gettext_noop("%(name)s does not take challenges from you.")
    status = 403


class ChallengeClosed(Refusal):
    code = "challenge_closed"
    message = gettext_noop("That challenge is no longer open.")


class TooManyOpen(Refusal):
    code = "too_many_challenges"
    message = gettext_noop("You have %(limit)d challenges open. Cancel one, or wait for an answer.")


class JustDeclined(Refusal):
    code = "just_declined"
    message = gettext_noop(
        "%(name)s has just declined. You can ask again %(minutes)d minutes after that."
    )
    status = 429


class TooManyChallenges(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can make at most %(limit)d challenges a minute.")
    status = 429
