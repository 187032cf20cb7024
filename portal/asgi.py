"""The ASGI application: pages, the API and sockets."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
django.setup(set_prefix=False)

# These need Django set up.
from api.handler import ApiHandler, is_for_api  # noqa: E402
from core import background  # noqa: E402
from hosting import following  # noqa: E402
from hosting.serving import crowds, proxies, schedule, static_files  # noqa: E402
from hosting.serving.pages import PageHandler  # noqa: E402
from portal import routing  # noqa: E402

static_files.collect()
_pages, _api = crowds.in_turn(PageHandler()), ApiHandler()


async def application(scope: Any, receive: Any, send: Any) -> None:
    schedule.start()  # Daphne sends no lifespan events, so the first caller stands in for one.
    if not following.has_read():
        await background.logged(schedule.follow_the_owner())
    over_http = _api if is_for_api(scope["path"]) else _pages
    handler: Any = routing.sockets if scope["type"] == "websocket" else over_http
    await handler(proxies.as_the_caller_sent_it(scope), receive, send)
