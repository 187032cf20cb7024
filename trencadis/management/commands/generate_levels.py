from typing import Any

from django.core.management.base import BaseCommand

from trencadis.levels import openings
from trencadis.levels.table import DESIGNS
from trencadis.solver import solve


class Command(BaseCommand):
    help = "Regenerate the levels' opening positions and solutions from their table."

    def handle(self, *args: Any, **options: Any) -> None:
        lines = []
        for level in openings.generate(DESIGNS, solve):
            self.stdout.write(f"Level {level.number}: par {level.par}")
            lines.append(openings.line_of(level))
        openings.FILE.write_text("\n".join(lines) + "\n")
