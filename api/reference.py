"""The pages about the API: its reference, drawn from the document, and the example bot.

Swagger UI, which comes with django-ninja, does not fit the content security policy.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from api.bodies import Json
from api.root import IDEMPOTENCY_KEY, document


class Row(NamedTuple):
    name: str
    kind: str
    is_optional: bool
    about: str


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    groups = defaultdict(list)
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            groups[operation["tags"][0]].append(_route(method.upper(), path, operation))
    shapes = [
        {"name": name, "about": _about(schema), "rows": _rows(schema)}
        for name, schema in sorted(document()["components"]["schemas"].items())
        if "properties" in schema
    ]
    return render(request, "api/reference.html", {"groups": dict(groups), "shapes": shapes})


@require_safe
def example_bot(request: HttpRequest) -> HttpResponse:
    return HttpResponse(settings.EXAMPLE_BOT.read_bytes(), content_type="text/plain; charset=utf-8")


def _route(method: str, path: str, operation: Json) -> Json:
    parameters = [
        Row(each["name"], _kind(each["schema"]), not each["required"], _about(each["schema"]))
        for each in operation["parameters"]
        if each != IDEMPOTENCY_KEY and (each["in"] == "query" or "enum" in each["schema"])
    ]
    sent = _schema_in(operation.get("requestBody", {}))
    answer = _schema_in(operation["responses"].get("200", {}))
    return {
        "method": method,
        "path": path,
        "summary": operation["summary"],
        "about": _about(operation),
        "is_public": {} in operation["security"],
        "rows": parameters + _rows(sent),
        "takes": _kind(sent) if "oneOf" in sent else "",
        "answer": _kind(answer) if answer else "",
    }


def _schema_in(message: Json) -> Json:
    return next((each["schema"] for each in message.get("content", {}).values()), {})


def _rows(schema: Json) -> list[Row]:
    fields = sorted(schema.get("properties", {}).items(), key=lambda field: field[0] != "type")
    needed = schema.get("required", [])
    return [Row(name, _kind(field), name not in needed, _about(field)) for name, field in fields]


def _kind(schema: Json) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        target = document()["components"]["schemas"][name]
        return _kind(target) if "enum" in target else format_html('<a href="#{0}">{0}</a>', name)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return format_html_join(" | ", "{}", ([_kind(each)] for each in choices))
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        words = (f'"{each}"' if isinstance(each, str) else each for each in values)
        return format_html_join(" | ", "{}", ([word] for word in words))
    if "items" in schema:
        return format_html("[{}]", _kind(schema["items"]))
    limits = f" {schema['minimum']}–{schema['maximum']}" if "maximum" in schema else ""
    return escape((schema.get("format") or schema["type"]) + limits)


def _about(described: Json) -> str:
    words = described.get("description", "")
    if (default := described.get("default")) not in (None, False, []):
        words += f" Unless given, `{str(default).lower()}`."
    return mark_safe(re.sub(r"`(.+?)`", r"<code>\1</code>", escape(words)))
