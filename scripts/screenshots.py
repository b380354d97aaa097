"""Redraw the README's pictures in docs/images/, from a server and a home of this script's own."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from PIL import Image
from playwright.sync_api import FloatRect, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update"]
_PATIENCE = 180


@contextmanager
def running_site() -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as home:
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("ARMYBUILDER_", "DATABASE_URL"))
        }
        server = subprocess.Popen(
            [sys.executable, "-m", "armybuilder", "serve", "--port", str(port), "--workers", "1"],
            cwd=ROOT,
            env={**inherited, "ARMYBUILDER_HOME": home},
        )
        try:
            wait_for(f"http://127.0.0.1:{port}/healthz", server)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()
            server.wait()


def wait_for(address: str, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + _PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        try:
            build_opener(ProxyHandler({})).open(address, timeout=_PATIENCE).close()
            return
        except OSError:
            time.sleep(0.3)
    sys.exit("The server did not start.")


def tap(page: Page, selector: str) -> None:
    page.locator(selector).first.click()
    page.wait_for_selector("body:not(.busy)")


def save(page: Page, name: str, clip: FloatRect | None = None) -> None:
    page.mouse.move(0, 0)
    picture = page.screenshot(clip=clip, full_page=bool(clip), caret="initial")
    # A palette keeps the file small.
    Image.open(BytesIO(picture)).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(
        IMAGES / name, optimize=True
    )
    print(IMAGES / name)


def draw(page: Page) -> None:
    page.goto("/")
    page.get_by_role("button", name="Open an example").click()
    page.wait_for_url("**/edit/")
    builder = page.url

    page.goto(builder.replace("/edit/", "/print/?parts=cards"))
    sheet = page.locator(".datacards").bounding_box()
    third_row = page.locator(".datacards > *").nth(4).bounding_box()
    assert sheet and third_row
    x, y, height = sheet["x"] - 6, sheet["y"] - 3, third_row["y"] - sheet["y"]
    save(page, "cards.png", {"x": x, "y": y, "width": sheet["width"] + 12, "height": height})

    page.set_viewport_size({"width": 360, "height": 740})
    page.emulate_media(color_scheme="dark")
    page.goto(builder)
    save(page, "builder-phone.png")

    # One model too many, so that the picture shows a violation and its fixes.
    page.set_viewport_size({"width": 1200, "height": 780})
    page.emulate_media(color_scheme="light")
    tap(page, "#at-0-support [id^=more-]")
    expect(page.locator("#checks .fixes").first).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    save(page, "builder-desktop.png")


def main() -> None:
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not chromium:
        sys.exit("Install Chromium, or set CHROMIUM to its path.")
    IMAGES.mkdir(parents=True, exist_ok=True)
    with running_site() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        page = browser.new_page(base_url=address)
        page.set_default_timeout(_PATIENCE * 1000)
        draw(page)


if __name__ == "__main__":
    main()
