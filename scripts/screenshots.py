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

from PIL import Image, ImageDraw
from playwright.sync_api import FloatRect, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ["--disable-background-networking", "--disable-component-update"]
_PATIENCE = 180
# In pixels, around and between the phones.
_BEZEL, _GAP = 7, 20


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


def picture(page: Page, clip: FloatRect | None = None) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("document.fonts.ready")
    shot = page.screenshot(clip=clip, full_page=bool(clip), caret="initial")
    return Image.open(BytesIO(shot)).convert("RGB")


def save(image: Image.Image, name: str) -> None:
    # A palette keeps the file small.
    image.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)
    print(IMAGES / name)


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    """Each in a phone's frame, on nothing, so that it suits a light or a dark page."""
    width, height = (side + 2 * _BEZEL for side in screens[0].size)
    strip = Image.new("RGBA", (len(screens) * (width + _GAP) - _GAP, height))
    for number, screen in enumerate(screens):
        left = number * (width + _GAP)
        frame = left, 0, left + width - 1, height - 1
        ImageDraw.Draw(strip).rounded_rectangle(frame, 2 * _BEZEL, fill="#535b4f")
        strip.paste(screen, (left + _BEZEL, _BEZEL))
    return strip


def scroll_to(page: Page, selector: str) -> None:
    page.locator(selector).first.evaluate("it => scrollBy(0, it.getBoundingClientRect().top - 10)")


def cards(page: Page, force: str) -> Image.Image:
    page.goto(f"{force}print/?parts=cards")
    sheet = page.locator(".datacards").bounding_box()
    third_row = page.locator(".datacards > *").nth(4).bounding_box()
    assert sheet and third_row
    x, y, height = sheet["x"] - 6, sheet["y"] - 3, third_row["y"] - sheet["y"]
    return picture(page, {"x": x, "y": y, "width": sheet["width"] + 12, "height": height})


def phones(page: Page, force: str) -> Iterator[Image.Image]:
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/")
    scroll_to(page, "#start legend")
    yield picture(page)

    page.emulate_media(color_scheme="dark")
    page.goto(f"{force}edit/")
    yield picture(page)

    page.emulate_media(color_scheme="light")
    page.goto("/games/blitz-beta/odds/?attacker=north/jaguar&weapon=MAC&target=south/jager")
    yield picture(page)

    page.emulate_media(color_scheme="dark")
    page.goto(f"{force}play/")
    page.wait_for_selector("#play-screen[data-ready]")
    for button in ("Set up", "Start playing", "Close"):
        page.get_by_role("button", name=button).last.click()
    for model, damage in (("Hunter #1", 5), ("Hunter #2", 2)):
        page.get_by_role("button", name=f"{model}: Damage, ").first.click(click_count=damage)
    page.evaluate("scrollTo(0, 0)")
    yield picture(page)


def desktop(page: Page, force: str) -> Image.Image:
    """With one model too many, so that it shows a violation and its fixes."""
    page.set_viewport_size({"width": 1200, "height": 800})
    page.goto(f"{force}edit/")
    tap(page, "#at-0-support [id^=more-]")
    expect(page.locator("#checks .fixes").first).to_be_visible()
    page.evaluate("scrollTo(0, 0)")
    return picture(page)


def draw(page: Page) -> None:
    page.goto("/")
    page.get_by_role("button", name="Open an example").click()
    page.wait_for_url("**/edit/")
    force = page.url.removesuffix("edit/")
    save(cards(page, force), "cards.png")
    save(desktop(page, force), "builder-desktop.png")
    tap(page, "#undo")
    save(side_by_side(list(phones(page, force))), "phones.png")


def main() -> None:
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)
    if not chromium:
        sys.exit("Install Chromium, or set CHROMIUM to its path.")
    IMAGES.mkdir(parents=True, exist_ok=True)
    with running_site() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        page = browser.new_page(base_url=address)
        page.set_default_timeout(60_000)
        draw(page)


if __name__ == "__main__":
    main()
