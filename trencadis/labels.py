"""The words for the rules' values."""

from django.utils.translation import gettext_lazy as _

from trencadis.rules.level import Design
from trencadis.rules.power_ups import PowerUp
from trencadis.rules.setup import Mode

MODES = {
    Mode.FREE.value: _("Free Play"),
    Mode.HANDOVER.value: _("Handed over"),
    Mode.RANDOM.value: _("Random"),
    Mode.LEVEL.value: _("Levels"),
    Mode.DAILY.value: _("Daily puzzle"),
    Mode.RACE.value: _("Race"),
    Mode.LESSON.value: _("Lesson"),
    Mode.PAST_DAILY.value: _("Past daily puzzle"),
}

PICTURES = (
    _("The sun"),
    _("The salamander"),
    _("The dragon's roof"),
    _("The sea"),
    _("The towers"),
)
"""What each group of levels builds."""

IDEAS = {
    "move_limit": (_("Move limit"), _("Solve the board before your moves run out.")),
    "time_limit": (_("Time limit"), _("Solve the board before the clock runs out.")),
    "exchanges": (_("Exchanges"), _("Trade 10 seconds for 10 moves, or the other way round.")),
    "hidden": (
        _("Incognitus"),
        _("Some tiles hide their colour until their block is formed. Count the rest to guess it."),
    ),
    PowerUp.WILDCARDS.value: (_("Wildcards"), _("A white tile with a star counts as any colour.")),
    PowerUp.FREEZE.value: (
        _("Freeze"),
        _("For a few seconds neither moves nor time come off your counters. Be quick!"),
    ),
    PowerUp.COLOUR_SWAP.value: (
        _("Colour swap"),
        _("Now and then two colours trade places. The puzzle stays just as hard."),
    ),
    PowerUp.EXTRA_EXCHANGES.value: (
        _("Extra exchanges"),
        _("You may be given up to three more exchanges."),
    ),
    PowerUp.INCOGNITUS.value: (
        _("Temporary Incognitus"),
        _("Some tiles turn their backs for up to a minute. Remember them!"),
    ),
    PowerUp.BLOCKS.value: (
        _("Block bonus"),
        _("Forming a block earns moves or seconds. Breaking one may cost some."),
    ),
}
"""The name and the explanation of each thing that a level can bring."""


def ideas_of(design: Design) -> list[str]:
    basics = {
        "move_limit": design.limits_moves,
        "time_limit": design.limits_time,
        "exchanges": design.exchanges,
        "hidden": design.hidden,
    }
    return [idea for idea, present in basics.items() if present] + list(design.power_ups)
