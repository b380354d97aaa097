"""Try the builder and play in WebKitGTK, against a server and a home of this script's own.

It needs Debian's `webkit2gtk-driver` and `xvfb`.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import requests

from tests.hosting.sites import PASSWORD, Server, Site, wait_for

_PATIENCE = 60
_WITHOUT_A_GPU = {"LIBGL_ALWAYS_SOFTWARE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
_FIND = """
const [selector, text] = arguments;
const found = [...document.querySelectorAll(selector)].find((node) =>
  node.getClientRects().length && (node.textContent + node.ariaLabel).includes(text));
found?.scrollIntoView({ block: "center" });
return found ?? null;"""
_REVISION = "Number(document.querySelector('[data-base]').dataset.base)"
_STATUS = "document.getElementById('play-status').textContent"
_HIT = "[data-model=m1] .hit"


class _Browser:
    """The few WebDriver commands that the trial needs."""

    def __init__(self, driver_url: str) -> None:
        self._url, self._http = driver_url, requests.Session()
        self._http.trust_env = False
        wait_for(self._is_up, _PATIENCE)
        session = self.send("/session", capabilities={})
        self._url += f"/session/{session['sessionId']}"
        print("WebKitGTK", session["capabilities"]["browserVersion"])

    def _is_up(self) -> bool:
        with suppress(requests.ConnectionError):
            return bool(self.send("/status", "GET"))
        return False

    def send(self, path: str, method: str = "POST", **body: object) -> Any:
        sent = body if method == "POST" else None
        reply = self._http.request(method, self._url + path, json=sent, timeout=2 * _PATIENCE)
        if not reply.ok:
            sys.exit(f"{path} failed: {reply.text}")
        return reply.json()["value"]

    def open(self, url: str) -> None:
        self.send("/url", url=url)

    def run(self, script: str, *arguments: object) -> Any:
        return self.send("/execute/sync", script=script, args=arguments)

    def until(self, expression: str) -> Any:
        try:
            return wait_for(lambda: self.run(f"return {expression}"), _PATIENCE)
        except AssertionError:
            sys.exit(f"Never true: {expression}\n{self.run('return document.body.innerText')}")

    def tap(self, selector: str, text: str = "") -> None:
        (node,) = wait_for(lambda: self.run(_FIND, selector, text), _PATIENCE).values()
        self.send(f"/element/{node}/click")

    def shows_damage(self, boxes: int) -> None:
        self.until("Boolean(document.querySelector('#play-screen[data-ready]'))")
        self.until(f"document.querySelectorAll('{_HIT} i.on').length == {boxes}")

    def passed(self, step: str) -> None:
        self.until("document.documentElement.scrollWidth <= innerWidth")
        print("ok:", step)


@contextmanager
def _webkit() -> Iterator[_Browser]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    driver = subprocess.Popen(
        command, env=os.environ | _WITHOUT_A_GPU, stderr=subprocess.DEVNULL, start_new_session=True
    )
    try:
        browser = _Browser(f"http://127.0.0.1:{port}")
        browser.send("/window/rect", width=400, height=820)
        yield browser
    finally:
        os.killpg(driver.pid, signal.SIGTERM)


def _build(browser: _Browser, url: str) -> None:
    def edit(selector: str, text: str) -> None:
        before = browser.until(_REVISION)
        browser.tap(selector, text)
        browser.until(f"{_REVISION} > {before}")

    browser.open(url)
    browser.tap("button", "North")
    builder = browser.until("location.pathname.endsWith('/edit/') && location.href")
    browser.tap("a.button, button", "Add models to")
    browser.until("Boolean(document.querySelector('.tiles button'))")
    browser.tap(".tiles button", "GP")
    browser.until("!document.querySelector('body.busy')")
    edit("button", "Add Hunter")
    browser.open(builder)
    edit("button", "One more")
    browser.passed("building a list")


def _play_offline(browser: _Browser, server: Server) -> None:
    browser.tap("#tools a", "Play")
    browser.shows_damage(0)
    browser.until(f"{_STATUS}.startsWith('Ready')")
    address = browser.run("return location.href")
    browser.tap("button", "Skip")
    browser.tap(_HIT)
    browser.shows_damage(1)
    browser.passed("playing")

    server.kill()
    browser.tap(_HIT)
    browser.send("/refresh")
    browser.shows_damage(2)
    browser.tap("[data-model=m1] .title")
    browser.passed("a reload with the server stopped")
    browser.tap("dialog button", "Close")

    first = browser.send("/window", "GET")
    browser.send("/window", handle=browser.send("/window/new", type="tab")["handle"])
    browser.open(address)
    browser.shows_damage(2)
    browser.tap(_HIT)
    browser.send("/window", "DELETE")
    browser.send("/window", handle=first)
    browser.shows_damage(3)
    browser.passed("a second tab")


def _share(browser: _Browser, server: Server) -> None:
    address = browser.run("return document.getElementById('play-game').dataset.address")
    wait_for(lambda: len(server.get(f"{address}watch/log/").json()["entries"]) == 4, _PATIENCE)
    browser.passed("sending the taps")
    browser.tap("button", "More")
    browser.tap("dialog a", "Second device")
    browser.open(browser.until("document.getElementById('private-link')?.value"))
    browser.shows_damage(3)
    browser.passed("the private link")


def _sign_out(browser: _Browser, url: str) -> None:
    browser.open(f"{url}/account/signup/")
    browser.run(
        """const form = document.querySelector("main form");
        form.username.value = "miranda";
        form.password1.value = form.password2.value = arguments[0];
        form.submit();""",
        PASSWORD,
    )
    browser.until("location.pathname == '/account/forces/'")
    browser.open(f"{url}/account/")
    browser.tap("button", "Sign out")
    browser.until("location.pathname == '/' && !document.cookie.includes('forget')")
    browser.until(
        """(async () => {
          for (const name of await caches.keys()) {
            const kept = await (await caches.open(name)).keys();
            const paths = kept.map(({ url }) => new URL(url).pathname.split("/")[1]);
            if (paths.includes("f") || paths.includes("play")) return false;
          }
          return true;
        })()"""
    )
    browser.passed("signing out")


def main() -> None:
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        sys.exit("Install webkit2gtk-driver and xvfb first.")
    with tempfile.TemporaryDirectory() as home, Site(home) as site, _webkit() as browser:
        server = site.start(1)
        url, port = server.url, server.port
        _build(browser, url)
        _play_offline(browser, server)
        _share(browser, site.start(1, port))
        _sign_out(browser, url)


if __name__ == "__main__":
    main()
