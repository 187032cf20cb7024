"""Reading a request's JSON with the pages' own forms, and describing it for the document."""

from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest
from django.utils import translation

from accounts.refusals import BadField
from api.refusals import NotAnObject
from sockets.frames import BadJson, WrongField, fields_of

F = TypeVar("F", bound=forms.Form)

Json = dict[str, Any]

_KINDS = {forms.BooleanField: "boolean", forms.IntegerField: "integer"}


def frame_of(request: HttpRequest) -> Json:
    """Whatever its Content-Type says, since `curl -d` says otherwise."""
    try:
        return fields_of(request.body.decode("utf-8-sig").strip() or "{}")
    except (BadJson, UnicodeDecodeError):
        raise NotAnObject from None


def filled(kind: type[F], request: HttpRequest) -> F:
    """The form, valid. What is left out is as the page would offer it."""
    sent = frame_of(request)
    data = {
        name: _as_typed(name, field, sent[name])
        for name, field in kind.base_fields.items()
        if sent.get(name) is not None
    }
    form = kind(data)
    for name, field in form.fields.items():
        if field.required or isinstance(field, forms.BooleanField):
            data.setdefault(name, field.initial)
    for name, mistakes in form.errors.items():
        raise BadField(label=name, mistake=mistakes[0])
    return form


def takes(kind: type[forms.Form]) -> Json:
    """The part of the document that describes a route's body."""
    shown = {name: field for name, field in kind.base_fields.items() if not field.widget.is_hidden}
    needed = [name for name, field in shown.items() if field.required and field.initial is None]
    with translation.override(None):
        properties = {name: _schema_of(field) for name, field in shown.items()}
    return body({"type": "object", "properties": properties, "required": needed}, bool(needed))


def body(schema: Json, is_needed: bool = True) -> Json:
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"required": is_needed, "content": content}}


def _kind_of(field: forms.Field) -> str:
    return _KINDS.get(type(field), "string")


def _as_typed(name: str, field: forms.Field, value: object) -> Any:
    if isinstance(field, forms.BooleanField):
        if isinstance(value, bool) or value == "on":
            return bool(value)
    elif type(value) in (str, int, float):
        return str(value)
    raise WrongField(name=name, kind=_kind_of(field))


def _schema_of(field: Any) -> Json:
    schema = {
        "type": _kind_of(field),
        "description": " ".join(filter(None, [f"{field.label}.", str(field.help_text)])),
        "default": bool(field.initial) if isinstance(field, forms.BooleanField) else field.initial,
        "enum": [str(value) for value, _ in getattr(field, "choices", [])] or None,
        "minimum": getattr(field, "min_value", None),
        "maximum": getattr(field, "max_value", None),
        "maxLength": getattr(field, "max_length", None),
        "format": "date-time" if isinstance(field, forms.DateTimeField) else None,
    }
    return {key: value for key, value in schema.items() if value is not None}
