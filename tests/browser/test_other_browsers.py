"""A short run of the static build in Debian's Firefox and WebKitGTK, through Selenium.

WebKitGTK has no headless mode, so it needs a display, such as that of `xvfb-run`.
"""

import os
import shutil

import pytest

from tests.file_server import file_server

pytestmark = pytest.mark.static


def program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.getenv("CI") else pytest.skip)(f"needs {name} on PATH")
    return path


def firefox(webdriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(webdriver):
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param(pytest.importorskip("selenium.webdriver")) as driver:
        driver.implicitly_wait(60)
        yield driver


def test_open_play_hint_and_reload(driver, request):
    def find(selector):
        return driver.find_element("css selector", selector)

    def take_a_hint():
        find("#hint").click()
        status = driver.find_element("xpath", "//*[@id='status'][contains(., 'Look at')]")
        assert status.is_displayed()

    with file_server(request.config.getoption("--site")) as server:
        driver.get(server.url)
        find('[data-cell="1,1"]').click()
        driver.switch_to.active_element.send_keys("2")
        find('[aria-label^="r2c2, 2"]')
        take_a_hint()
        driver.execute_async_script("navigator.serviceWorker.ready.then(() => arguments[0]())")
        server.is_down = True
        driver.get(server.url)  # Firefox's `refresh` is a forced one, which skips service workers
        find('[aria-label^="r2c2, 2"]')
        take_a_hint()
