"""Firefox and WebKit, through WebDriver: Playwright drives only its own builds of them."""

from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.needs import need
from tools.stack import Service, environment, eventually, free_port

SIZE = (1366, 900)


class Tab:
    """A page, whose every lookup waits for what it asks for."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(*SIZE)

    def goto(self, url):
        self.driver.get(url)

    def until(self, condition, wanted=""):
        wait = WebDriverWait(self.driver, 20, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda driver: condition(), wanted)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector, text=""):
        def shown():
            found = (each for each in self.all(selector) if each.is_displayed())
            return next((each for each in found if text in each.get_property("innerText")), None)

        return self.until(shown, f"{selector} {text}")

    def click(self, selector, text=""):
        self.until(lambda: self.find(selector, text).is_enabled())
        self.find(selector, text).click()

    def drag(self, element, right, down):
        hand = webdriver.ActionChains(self.driver, duration=20).click_and_hold(element)
        for _ in range(4):
            hand.move_by_offset(right // 4, down // 4)
        hand.release().perform()

    @property
    def code(self):
        return self.driver.current_url.rstrip("/").rpartition("/")[2]


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    port = free_port()
    with Service([need("geckodriver"), "--port", port], port=port) as driver:
        yield from _session(driver, options)


@contextmanager
def webkit():
    program = need("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    port = free_port()
    with Service([need("Xvfb"), "-displayfd", 1, "-screen", 0, "1400x1000x24"]) as screen:
        [display] = eventually(lambda: [word for word in screen.log.split("\n") if word.isdigit()])
        env = environment(DISPLAY=f":{display}", WEBKIT_DISABLE_COMPOSITING_MODE=1, no_proxy="*")
        with Service([program, f"--port={port}"], port=port, env=env) as driver:
            yield from _session(driver, options)


def _session(driver, options):
    with webdriver.Remote(driver.url, options=options) as session:
        yield Tab(session)
