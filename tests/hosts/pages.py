"""A page in Chromium and a page in Firefox, each with a mouse, keys and a finger."""

import shutil
from pathlib import Path

from tests.browser.chromium import swipe
from tests.browser.jupyter import SCRIPT

SCRIPTS = "".join(p.read_text("utf-8") for p in (SCRIPT, Path(__file__).with_name("visit.js")))
WIDTH, HEIGHT = 1366, 900
PATIENCE = 240  # seconds; Voilà runs every cell before its page has loaded


class ChromiumPage:
    def __init__(self, browser):
        self.name = f"Chromium {browser.version}"
        self._page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, has_touch=True)
        self._page.add_init_script(SCRIPTS)

    def open(self, url):
        self._page.goto(url, timeout=1000 * PATIENCE)

    def call(self, function, *arguments):
        return self._page.evaluate(f"(values) => {function}(...values)", list(arguments))

    def press(self, *keys):
        for key in keys:
            self._page.keyboard.press(key)

    def mouse(self, start, *way):
        mouse = self._page.mouse
        mouse.move(*start)
        mouse.down()
        for point in way:
            mouse.move(*point)
        mouse.up()

    def touch(self, *way):
        swipe(self._page, *way)

    def close(self):
        self._page.context.close()


class FirefoxPage:
    """Playwright drives only its own build of Firefox, so the ordinary one needs Selenium."""

    def __init__(self):
        from selenium import webdriver

        firefox = shutil.which("firefox") or shutil.which("firefox-esr")
        driver = shutil.which("geckodriver")
        if not (firefox and driver):  # Selenium would go and download them.
            raise SystemExit("This trial needs firefox and geckodriver on PATH.")
        options = webdriver.FirefoxOptions()
        options.binary_location = firefox
        options.add_argument("-headless")
        options.set_preference("network.dns.disabled", True)  # It calls no host by name.
        options.set_preference("dom.w3c_touch_events.enabled", 1)
        options.timeouts = {"script": 1000 * PATIENCE}
        self._driver = webdriver.Firefox(options, webdriver.FirefoxService(driver))
        self._driver.set_window_size(WIDTH, HEIGHT)
        self.name = f"Firefox {self._driver.capabilities['browserVersion']}"

    def open(self, url):
        self._driver.get(url)
        self._driver.execute_script("window.eval(arguments[0])", SCRIPTS)

    def call(self, function, *arguments):
        return self._driver.execute_script(f"return {function}(...arguments)", *arguments)

    def press(self, *keys):
        from selenium.webdriver import ActionChains, Keys

        named = {"ArrowDown": Keys.DOWN, "ArrowLeft": Keys.LEFT, "Enter": Keys.RETURN}
        ActionChains(self._driver).send_keys(*(named.get(key, key) for key in keys)).perform()

    def mouse(self, *way):
        self._drag("mouse", *way)

    def touch(self, *way):
        self._drag("touch", *way)

    def _drag(self, kind, start, *way):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder, PointerInput

        actions = ActionBuilder(self._driver, PointerInput(kind, kind), duration=20)
        actions.pointer_action.move_to_location(*start).pointer_down()
        for point in way:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def close(self):
        self._driver.quit()
