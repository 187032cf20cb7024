"""One rendering of a page for a crowd of visitors."""

import asyncio
import re
from functools import partial

import httpx
import pytest

from accounts.models import Banner
from hosting.serving import shared_pages
from hosting.serving.shared_pages import CROWD, MOST_KEPT, SharedPages
from matches.models import Seat
from tests import blank
from tests.live import Live
from tests.stack.test_races import at_once
from tools.stack import eventually


def is_shared(response):
    return "Cache-Status" in response.headers


def token_in(response):
    [token] = set(re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', response.text))
    return token


def together(callers, path="/", **options):
    return at_once(*(partial(caller.get, path, **options) for caller in callers))


def sharing(live, path="/"):
    """Newcomers who were given a shared page, each with it."""

    def crowd():
        callers = [live.visitor() for _ in range(12)]
        pages = zip(callers, together(callers, path), strict=True)
        shared = [(caller, page) for caller, page in pages if is_shared(page)]
        return len(shared) >= 2 and shared

    return eventually(crowd)


def play_now(caller, token):
    return caller.http.post("/matches/now/", data={"csrfmiddlewaretoken": token, "as_guest": "on"})


def test_each_who_shares_a_page_can_play_with_their_own_token_and_no_other(live):
    (one, ones_page), (two, twos_page), *_ = sharing(live)
    assert one.http.cookies["csrftoken"] != two.http.cookies["csrftoken"]
    assert play_now(one, token_in(twos_page)).status_code == 403
    codes = [
        play_now(caller, token_in(page)).headers["location"].split("/")[2]
        for caller, page in [(one, ones_page), (two, twos_page)]
    ]
    assert Seat.objects.filter(match__code__in=codes, user__temporary=True).count() == 2


def test_a_visitor_who_comes_back_keeps_their_cookie(live):
    callers = [caller for caller, _ in sharing(live) + sharing(live)]
    before = [caller.http.cookies["csrftoken"] for caller in callers]
    eventually(lambda: any(map(is_shared, together(callers))))
    assert [caller.http.cookies["csrftoken"] for caller in callers] == before


@pytest.mark.parametrize("path", shared_pages.PATHS)
def test_a_shared_page_has_the_headers_of_any_other(live, path):
    def headers_of(page):
        secret, own = page.cookies["csrftoken"], ("cache-status", "content-length", "date")
        return {
            name: re.sub(f"{secret}|expires=[^;]+", "", value)
            for name, value in page.headers.items()
            if name not in own
        }

    _, shared = sharing(live, path)[0]
    alone = live.visitor().get(f"{path}?alone")
    assert not is_shared(alone)
    assert headers_of(shared) == headers_of(alone)
    assert shared.headers["Content-Encoding"] == "gzip"


def test_players_and_other_languages_get_their_own_pages_in_a_crowd(live):
    ana, languages = live.player(), ["en", "es", "ca"] * 6
    callers = [live.visitor() for _ in languages]
    for caller, language in zip(callers, languages, strict=True):
        if language == "ca":
            caller.http.cookies["django_language"] = language
        else:
            caller.http.headers["Accept-Language"] = language

    def is_shared_in_each_language():
        *pages, own = together([*callers, ana], "/leaderboard/")
        assert ana.name in own.text.partition("</header>")[0]
        assert not is_shared(own)
        for page, language in zip(pages, languages, strict=True):
            assert f'<html lang="{language}">' in page.text
            assert ana.name not in page.text
        return len({page.headers["Content-Language"] for page in pages if is_shared(page)}) == 3

    eventually(is_shared_in_each_language)


def test_a_change_shows_while_the_crowd_stays(live):
    callers = [caller for caller, _ in sharing(live) + sharing(live)]
    banner = Banner.objects.create(text_en="Back at noon")
    try:
        eventually(
            lambda: any(
                is_shared(page) and "Back at noon" in page.text for page in together(callers)
            )
        )
    finally:
        banner.delete()
    eventually(lambda: "Back at noon" not in callers[0].get("/").text)


@pytest.mark.slow
def test_a_closed_portal_sends_all_of_a_crowd_to_log_in():
    with blank.portal(PORTAL_SIGNUP_CODE="sesame") as server, Live(server) as closed:
        pages = together([closed.visitor() for _ in range(12)])
        assert {(page.status_code, is_shared(page)) for page in pages} == {(302, False)}
        assert "Traceback" not in server.log


class Pages:
    """Stands in for Django, and answers once all who came together are waiting."""

    def __init__(self, status=200, headers=()):
        self.start = {"type": "http.response.start", "status": status, "headers": headers}
        self.rendered = 0
        transport = httpx.ASGITransport(SharedPages(self))
        self.http = httpx.AsyncClient(transport=transport, base_url="http://localhost")

    async def __call__(self, scope, receive, send):
        self.rendered += 1
        for _ in range(20):
            await asyncio.sleep(0)
        await send(self.start)
        await send({"type": "http.response.body", "body": b"page"})

    def crowd(self, urls, method="GET", **options):
        async def ask():
            return await asyncio.gather(*(self.http.request(method, u, **options) for u in urls))

        return asyncio.run(ask())


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr(shared_pages, "KEPT_SECONDS", 600)


def test_a_crowd_costs_one_rendering_more_than_those_who_came_before_it(unhurried):
    pages = Pages()
    assert {page.text for page in pages.crowd(["/"] * 50)} == {"page"}
    assert pages.rendered == CROWD


def test_fewer_than_a_crowd_get_a_fresh_page_however_often_they_ask(unhurried):
    pages = Pages()
    for _ in range(10):
        assert not any(map(is_shared, pages.crowd(["/"] * (CROWD - 1))))


@pytest.mark.parametrize(
    ("url", "options"),
    [
        ("/?page=2", {}),
        ("/players/", {}),
        ("/", {"method": "POST"}),
        ("/", {"headers": {"Cookie": "sessionid=a"}}),
        ("/", {"headers": {"Cookie": "messages=a"}}),
        ("/", {"headers": {"Host": "not.allowed"}}),
    ],
)
def test_a_request_that_could_change_the_page_shares_nothing(unhurried, url, options):
    pages = Pages()
    pages.crowd(["/"] * 10)
    assert not any(map(is_shared, pages.crowd([url] * 10, **options)))


@pytest.mark.parametrize(
    "answer", [{"status": 302}, {"status": 503}, {"headers": [(b"Set-Cookie", b"sessionid=a")]}]
)
def test_a_redirect_an_error_or_a_new_session_is_not_shared(unhurried, answer):
    pages = Pages(**answer)
    assert not any(map(is_shared, pages.crowd(["/"] * 10)))
    assert pages.rendered == 11


def test_only_so_many_pages_are_kept(unhurried):
    answers = Pages().crowd([f"http://localhost:{port}/" for port in range(1000, 1050)] * CROWD)
    assert sum(map(is_shared, answers)) == MOST_KEPT


def test_the_visitor_who_began_a_rendering_may_leave(unhurried):
    async def ask(pages):
        visits = [asyncio.create_task(pages.http.get("/")) for _ in range(CROWD + 1)]
        while pages.rendered < CROWD:
            await asyncio.sleep(0)
        assert visits[CROWD - 1].cancel()
        return await visits[CROWD]

    assert is_shared(asyncio.run(ask(Pages())))
