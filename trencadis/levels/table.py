"""The design of the fifty levels. After a change, run `portal generate_levels`."""

from trencadis.rules.level import Design
from trencadis.rules.power_ups import PowerUp

# A power-up with ! is brought in by that level, which always draws it.
_TABLE = """
level  shuffle  limits      hidden  exchanges  power-ups
    1        1  -                0          0
    2        2  -                0          0
    3        3  -                0          0
    4        3  moves            0          0
    5        4  -                0          0  wildcards!
    6        4  time             0          0
    7        5  moves            0          0  wildcards
    8        5  time             0          0  freeze!
    9        6  moves+time       0          3
   10        6  moves+time       0          3  wildcards freeze

   11        7  -                2          0
   12        7  moves            2          0  wildcards
   13        8  -                0          0  colour_swap!
   14        8  time             0          0  colour_swap freeze
   15        9  moves+time       0          1  extra_exchanges!
   16        9  moves            3          0  freeze
   17       10  -                0          0  incognitus!
   18       10  time             0          0  incognitus wildcards
   19       11  moves            0          0  colour_swap wildcards
   20       12  moves+time       2          2  extra_exchanges freeze

   21       13  moves+time       0          2  blocks!
   22       13  -                3          0  colour_swap
   23       14  time             0          0  blocks freeze
   24       15  moves            0          0  blocks wildcards
   25       15  moves+time       2          1  extra_exchanges colour_swap
   26       16  time             0          0  incognitus freeze
   27       17  -                4          0  wildcards
   28       18  moves            0          0  incognitus colour_swap
   29       19  time             3          0  blocks
   30       20  moves+time       3          2  extra_exchanges blocks freeze

   31       21  -                0          0  colour_swap incognitus
   32       22  moves            3          0  wildcards blocks
   33       23  time             0          0  colour_swap freeze
   34       25  moves+time       0          0  extra_exchanges blocks
   35       26  moves            4          0  freeze
   36       28  time             3          0  incognitus wildcards
   37       30  -                5          0  colour_swap
   38       32  moves+time       0          3  incognitus blocks freeze
   39       34  moves            4          0  colour_swap wildcards
   40       36  moves+time       4          2  extra_exchanges colour_swap blocks

   41       39  time             0          0  incognitus freeze
   42       42  moves            4          0  blocks wildcards
   43       46  moves+time       3          1  extra_exchanges colour_swap
   44       50  -                6          0  colour_swap incognitus
   45       55  time             5          0  blocks freeze
   46       60  moves+time       4          2  incognitus blocks
   47       66  moves            5          0  colour_swap wildcards freeze
   48       73  moves+time       5          1  extra_exchanges incognitus colour_swap
   49       81  moves+time       6          1  colour_swap blocks freeze
   50       90  moves+time       6          0  extra_exchanges incognitus colour_swap blocks freeze
"""


def _design(row: str) -> Design:
    number, shuffle, limits, hidden, exchanges, *kinds = row.split()
    return Design(
        number=int(number),
        shuffle=int(shuffle),
        limits_moves="moves" in limits,
        limits_time="time" in limits,
        hidden=int(hidden),
        exchanges=int(exchanges),
        power_ups=tuple(PowerUp(kind.rstrip("!")) for kind in kinds),
        sure_power_up=next((PowerUp(kind[:-1]) for kind in kinds if kind.endswith("!")), None),
    )


DESIGNS = tuple(_design(row) for row in _TABLE.strip().splitlines()[1:] if row)
