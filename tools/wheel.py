"""Hatchling's build hook: compile the translations, and pack the assets inside `hosting/`."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Assets(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from tools.translations import compile_all

        compile_all()
        if version != "editable":  # A checkout serves its assets from where they lie.
            for folder in ("templates", "static", "locale", "examples/bot.py"):
                build_data["force_include"][folder] = f"hosting/{folder}"
