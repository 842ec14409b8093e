"""The report's script, in a real browser."""

import json
import os
import shutil

import pytest

from xops.testing._report import write_report

webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")

MARKUP = "</script><img src=x onerror=\"document.title='run'\">"
RESULTS = {
    "numpy": [
        {"op": "diff", "check": "values", "dtype": "int8", "outcome": "passed"},
        {"op": "diagonal", "check": "values", "outcome": "passed"},
        {"op": "flip", "check": MARKUP, "outcome": "passed"},
    ],
    "torch-cpu": [
        {"op": "diff", "check": "values", "dtype": "int8", "outcome": "passed"},
        {"op": "diff", "check": "gradient", "outcome": "failed", "message": "off by one"}
        | {"command": "pytest -k diff"},
        {"op": "flip", "check": MARKUP, "outcome": "unsupported", "message": MARKUP},
    ],
}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    programs = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    program, driver = next(filter(None, programs), None), shutil.which("chromedriver")
    if not (program and driver):
        pytest.skip("Chromium and chromedriver are not both on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    profile = tmp_path_factory.mktemp("profile")
    for argument in ["--headless", "--disable-gpu", f"--user-data-dir={profile}", *OFFLINE]:
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium refuses to start as root otherwise
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chromium:
        yield chromium


@pytest.fixture
def page(browser, tmp_path):
    for backend, results in RESULTS.items():
        run = {"version": 1, "suite": "tests", "backend": backend, "results": results}
        (tmp_path / f"{backend}.json").write_text(json.dumps(run))
    browser.get(write_report(tmp_path).as_uri())
    return browser


def visible(page, selector):
    return [node for node in page.find_elements("css selector", selector) if node.is_displayed()]


def texts(page, selector):
    return [" ".join(node.text.split()) for node in visible(page, selector)]


def button(page, op):
    return next(node for node in visible(page, "#matrix button") if node.text == op)


def test_filter(page):
    (box,), (failing,) = visible(page, "#filter"), visible(page, "#failing")
    assert texts(page, "#matrix button") == ["diagonal", "diff", "flip"]
    box.send_keys(" DI")
    assert texts(page, "#matrix button, #shown") == ["2 of 3", "diagonal", "diff"]
    failing.click()
    assert texts(page, "#matrix button") == ["diff"]
    box.send_keys("x")
    assert texts(page, "#matrix button, #shown") == ["0 of 3"]
    failing.click()
    box.send_keys(webdriver.Keys.BACKSPACE * 4)
    assert texts(page, "#shown") == ["3 of 3"]


def test_drill_down(page):
    assert not visible(page, ".case")
    diff = button(page, "diff")
    diff.click()
    assert diff.get_attribute("aria-expanded") == "true"
    assert texts(page, ".case th") == ["gradient", "values int8"]
    assert texts(page, ".case td")[:2] == ["—", "✗"]
    assert texts(page, ".why") == ["torch-cpu: failed off by one pytest -k diff"]
    diff.send_keys(webdriver.Keys.ENTER)
    assert diff.get_attribute("aria-expanded") == "false"
    assert not visible(page, ".case, .why")


def test_names_and_messages_stay_text(page):
    button(page, "flip").click()
    assert texts(page, ".case th, .why") == [MARKUP, f"torch-cpu: unsupported {MARKUP}"]
    assert not page.find_elements("tag name", "img")
    assert page.title == "Conformance report"


@pytest.mark.parametrize("width", [360, 1280])
def test_nothing_overflows_the_screen(page, width):
    screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
    for node in visible(page, "#matrix button, summary"):
        node.click()
    assert page.execute_script("return document.documentElement.scrollWidth") <= width
