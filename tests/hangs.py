"""Says where a test hangs. A worker's own report is lost, and Playwright's loop hides the line."""

import sys
import threading
import traceback

import greenlet
import pytest

_TIMER = pytest.StashKey[threading.Timer]()


@pytest.hookimpl(wrapper=True)
def pytest_timeout_set_timer(item, settings):
    test, thread = greenlet.getcurrent(), threading.get_ident()

    def report():
        stack = traceback.format_stack(test.gr_frame or sys._current_frames()[thread], limit=12)
        with item.config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
            print(f"\n{item.nodeid} hangs here:\n", *stack, sep="", file=sys.__stderr__, flush=True)

    item.stash[_TIMER] = threading.Timer(settings.timeout - 1, report)
    item.stash[_TIMER].start()
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_timeout_cancel_timer(item):
    if timer := item.stash.get(_TIMER, None):
        timer.cancel()
    return (yield)
