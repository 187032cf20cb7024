"""What can be refused of a replay or an exercise."""

from core.refusal import Refusal, gettext_noop


class NotOverYet(Refusal):
    code = "not_over"
    message = gettext_noop("The replay opens when the match is over.")


class NeverStarted(Refusal):
    code = "not_started"
    message = gettext_noop("This match never started, so there is nothing to replay.")


class NoClearBest(Refusal):
    code = "no_clear_best"
    message = gettext_noop("Before that shot no cell was clearly the best, so it is no exercise.")


class TooManyExercises(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can open at most %(limit)d positions a minute.")
    status = 429
