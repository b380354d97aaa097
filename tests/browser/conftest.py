"""Real Chromium against a live server. `visit()` is a new browser with no cookies."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
# The headless shell first, since it takes a third less processor time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# A name for loopback that the browser doesn't trust, as it wouldn't an address on a LAN.
_LAN = "--host-resolver-rules=MAP lan.test 127.0.0.1"
# Else Chromium starts a spare process for each visit.
_THRIFTY = "--renderer-process-limit=1"


@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        pytest.skip("BROWSER TESTS NOT RUN: install Chromium, or set CHROMIUM to its path")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=path, args=[*_QUIET, _LAN, _THRIFTY])


@pytest.fixture
def visit(browser, live_server, request):
    contexts, faults = [], []
    workers = "block" if request.node.get_closest_marker("without_worker") else "allow"

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(path="/", viewport=PHONE, scripts=True, **options):
        options.setdefault("service_workers", workers)
        context = browser.new_context(
            base_url=live_server.url, viewport=viewport, java_script_enabled=scripts, **options
        )
        contexts.append(context)
        context.on("console", note_policy_breach)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
