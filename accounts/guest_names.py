"""Friendly names for guests, such as BraveOtter42, in the language that they read."""

from random import Random

from django.utils.translation import gettext


def drawn(random: Random, digits: int) -> str:
    # In Spanish and Catalan each adjective must suit an animal of either gender.
    animals = gettext(
        "Otter Dolphin Puffin Turtle Seal Whale Octopus Penguin Heron Crab Walrus Ray"
    )
    adjectives = gettext("Brave Happy Swift Bright Kind Clever Jolly Noble Loyal Nimble Bold Merry")
    name = gettext("%(adjective)s%(animal)s") % {
        "animal": random.choice(animals.split()),
        "adjective": random.choice(adjectives.split()),
    }
    # Children would make something of 69 and 88.
    return name + "".join(random.choices("234579", k=digits))
