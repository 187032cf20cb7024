"""A page's script, named with all that it imports, so that a browser asks for them at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

_IMPORT = re.compile(r'^(?:import|import .+ from|} from) "(\..+)";$', re.MULTILINE)


@cache
def script(name: str) -> str:
    needed = [name]
    for module in needed:
        needed += [each for each in _imports_of(module) if each not in needed]
    addresses = [static(module) for module in needed]
    return format_html(
        '<script type="module" src="{}"></script>{}',
        addresses[0],
        format_html_join("", '<link rel="modulepreload" href="{}">', zip(addresses[1:])),
    )


def _imports_of(module: str) -> list[str]:
    if (file := finders.find(module)) is None:
        raise FileNotFoundError(f"There is no static file {module}.")
    found = dict.fromkeys(_IMPORT.findall(Path(file).read_text("utf-8")))
    return [posixpath.normpath(posixpath.join(posixpath.dirname(module), each)) for each in found]
