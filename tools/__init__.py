"""Scripts for building the project. None is part of the installed portal."""
