import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.windows import Windows
from tests.needs import need
from tools import programs

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
]
# Each window would load its address bar as two pages, at three times the cost of the window.
ADDRESS_BAR = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
# Chromium heeds only the last `--disable-features`, so ours repeats what Playwright's names.
OFF_IN_PLAYWRIGHT = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]
# Processes that only guard against a crash or hide a start cost a third of the shell's work.
FEWER_PROCESSES = [
    "--in-process-gpu",
    "--disable-gpu-compositing",
    "--disable-software-rasterizer",
    "--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2",
]
SPARE_PROCESS = ["SpareRendererForSitePerProcess"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def playwright():
    """No longer than this folder's tests, since its event loop is in the way of any other."""
    with sync_playwright() as running:
        yield running


def launch(playwright, path, *options):
    off = f"--disable-features={','.join(ADDRESS_BAR + SPARE_PROCESS + OFF_IN_PLAYWRIGHT)}"
    # Playwright and the shell turn the back/forward cache off, and no player's browser does.
    return playwright.chromium.launch(
        executable_path=path,
        args=[*QUIET, off, "--enable-bfcache", *options],
        ignore_default_args=["--disable-back-forward-cache"],
    )


@pytest.fixture(scope="package")
def chromium(playwright):
    """The headless shell draws pages as Chromium does, with little more than half the work."""
    if shell := programs.find("chromium-headless-shell"):
        return launch(playwright, shell, *FEWER_PROCESSES)
    return launch(playwright, need("chromium"))


@pytest.fixture(scope="module")
def whole_chromium(playwright):
    """A test that asks for it has its `windows` there. The shell shows no notifications."""
    with launch(playwright, need("chromium")) as browser:
        yield browser


@pytest.fixture
def windows(request):
    """Opens browser windows, and fails the test if any of them logs an error."""
    name = "whole_chromium" if "whole_chromium" in request.fixturenames else "chromium"
    with Windows(request.getfixturevalue(name)) as opened:
        yield opened
    assert opened.errors == []


@pytest.fixture
def live(served):
    """A browser needs the collected static files, and its pages keep time by themselves."""
    return served
