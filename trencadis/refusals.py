"""What can be refused for reasons outside one game's rules."""

from core.refusal import Refusal, gettext_noop


class OnAnotherDevice(Refusal):
    code = "other_device"
    message = gettext_noop("This game has gone on in another tab or on another device.")


class NoSuchLevel(Refusal):
    code = "no_such_level"
    message = gettext_noop("There is no such level. Levels go from 1 to %(last)d.")
    status = 404


class LevelLocked(Refusal):
    code = "level_locked"
    message = gettext_noop("Level %(level)d is locked. Win all the levels up to %(last)d first.")
    status = 403


class NoSuchLesson(Refusal):
    code = "no_such_lesson"
    message = gettext_noop("There is no such lesson. Lessons go from 1 to %(last)d.")
    status = 404


class NoSuchDay(Refusal):
    code = "no_such_day"
    message = gettext_noop("The calendar has no puzzle for that day.")
    status = 404


class CannotRestart(Refusal):
    code = "cannot_restart"
    message = gettext_noop("The daily puzzle and races cannot be restarted.")


class NotFreePlay(Refusal):
    code = "not_free_play"
    message = gettext_noop("Only a Free Play board can be handed over.")


class StillPlaying(Refusal):
    code = "not_over"
    message = gettext_noop("The solution is shown once the game is over.")


class SolutionTomorrow(Refusal):
    code = "not_over"
    message = gettext_noop("The daily puzzle's solution opens tomorrow.")


class SolutionAfterEvent(Refusal):
    code = "not_over"
    message = gettext_noop("A race's solution opens when its event is over.")


class GameTooLong(Refusal):
    code = "too_many_moves"
    message = gettext_noop("A game holds at most %(limit)d commands. Start a new one.")


class TooManyGames(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can start at most %(limit)d games a minute.")
    status = 429


class TooManyHints(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can ask for at most %(limit)d new lines of hints a minute.")
    status = 429
