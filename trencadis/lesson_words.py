"""What each lesson says, and the board that illustrates it."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


@dataclass(frozen=True, slots=True)
class Words:
    title: Promise
    when: Promise
    how: tuple[Promise, ...]
    board: str
    first_move: str


LESSON_WORDS = {
    1: Words(
        _("The Slide"),
        _(
            "Each block wants the colour that it has most of. A tile is home when it is in the "
            "block that wants it."
        ),
        (
            _("Look for a row or column of nine that is one or two places off."),
            _("Slide it, if that brings more tiles home than it takes away."),
        ),
        "...YYY... ...YYY... ...YYY... GGGLLLBBB GGLLLBBBG GGGLLLBBB ...RRR... ...RRR... ...RRR...",
        "R5+",
    ),
    2: Words(
        _("The Scoop"),
        _(
            "Call a place with a wrong tile a gap. The Scoop fills a gap at the top with a tile "
            "from the bottom, or the other way round."
        ),
        (
            _(
                "Out: move the gap's column until the gap is in the row of the tile that it "
                "needs. Going round the end may be shorter."
            ),
            _("Across: move that short row, to put the tile in the gap."),
            _("Back: move the column back as far as it came."),
        ),
        "...RYY... ...YYY... ...YYY... GGGLLLBBB GGGLLLBBB GGGLLLBBB ...RRR... ...RRR... ...RYR...",
        "C4-",
    ),
    3: Words(
        _("The Sidestep"),
        _("When the tile is on the gap's own line, it runs away as the gap comes."),
        (
            _("Move the tile one place sideways, off that line."),
            _("Then go on as ever: out, across, back."),
        ),
        "...YRY... ...YYY... ...YYY... GGGLLLBBB GGGLLLBBB GGGLLLBBB ...RRR... ...RRR... ...RYR...",
        "R9+",
    ),
    4: Words(
        _("The centre"),
        _("Once the left and right arms are done, leave the three long rows alone."),
        (
            _("Scoop each tile that the centre lacks from the top or the bottom."),
            _("Then Scoop the top. The bottom comes right by itself."),
        ),
        "...YYY... ...YYY... ...YYL... GGGYLLBBB GGGLLLBBB GGGLLLBBB ...RRR... ...RRR... ...RRR...",
        "C4-",
    ),
    5: Words(
        _("The Fetch"),
        _(
            "This fills the left and right arms, which come first. For now the rest does not "
            "matter."
        ),
        (
            _("Out: move the gap's row until the gap is in the column of the tile that it needs."),
            _("Across: move that column, to put the tile in the gap."),
            _("Back: move the row back as far as it came."),
        ),
        "...YLY... ...RYY... ...GYL... GGYLRLBBB GGGLLYBBB GGGRLLBBB ...RYR... ...LRR... ...RYR...",
        "R4+",
    ),
    6: Words(
        _("The Loop"),
        _("A Fetch leaves its column shifted, which spoils a board that is nearly done."),
        (
            _("Fetch the tile: row out, column across, row back."),
            _("Move the column back too, if that brings tiles home."),
        ),
        "...YYY... ...YYY... ...YYY... GGLLLLBBB GGGGLLBBB GGGLLLBBB ...RRR... ...RRR... ...RRR...",
        "R4+",
    ),
    7: Words(
        _("A whole board"),
        _(
            "Slide whenever it helps and spoils no arm. Otherwise fill the gaps in this order, "
            "the nearest tile first:"
        ),
        (
            _(
                "The left and right arms: Fetch, or Loop if that brings more home. A tile in the "
                "other arm takes a Scoop on its side: row out, short column across, row back."
            ),
            _("The centre: Scoop from the top or the bottom."),
            _("The top, in the same way, and you are done."),
        ),
        "...YRY... ...LYY... ...YGL... GBGLYLBBR GGYRLLBGB LGGLLBBBB ...RYR... ...RRG... ...RYR...",
        "",
    ),
}
