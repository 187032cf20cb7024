import pytest

from tools import programs


def need(program):
    """The program's path. Without it the test is skipped, with the command that installs it."""
    return programs.find(program) or pytest.skip(programs.how_to_install(program))
