"""What can be said with one tap. Each reader gets it in their own language."""

from django.utils.translation import gettext_noop

PHRASES = {
    "hello": gettext_noop("Hello!"),
    "good_luck": gettext_noop("Good luck!"),
    "have_fun": gettext_noop("Have fun!"),
    "nice_shot": gettext_noop("Nice shot!"),
    "so_close": gettext_noop("So close!"),
    "wow": gettext_noop("Wow!"),
    "oops": gettext_noop("Oops!"),
    "one_moment": gettext_noop("One moment, please."),
    "well_played": gettext_noop("Well played!"),
    "thanks": gettext_noop("Thanks!"),
    "again": gettext_noop("Another one?"),
    "goodbye": gettext_noop("See you!"),
}
