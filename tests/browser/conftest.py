import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.windows import Windows
from tests.needs import need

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

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def chromium():
    path = need("chromium")
    with sync_playwright() as playwright:
        # Playwright turns the back/forward cache off, and no player's browser does.
        yield playwright.chromium.launch(
            executable_path=path,
            args=[*QUIET, f"--disable-features={','.join(ADDRESS_BAR + OFF_IN_PLAYWRIGHT)}"],
            ignore_default_args=["--disable-back-forward-cache"],
        )


@pytest.fixture
def windows(chromium):
    """Opens browser windows, and fails the test if any of them logs an error."""
    with Windows(chromium) as opened:
        yield opened
    assert opened.errors == []
