"""`decktet demo` in a real browser."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import TimeoutError, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def demo_page(width=1000, height=1400):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = next(
                found[0] for line in demo.stdout if (found := re.search(r"http://127\.0\.0\.1\S+", line))
            )
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(url)
                yield page
                browser.close()
        finally:
            demo.terminate()


def click(page, button):
    """Click until the tap reaches the bot: the page drops one that comes while it is redrawing.

    Returns how many clicks that took.
    """

    def reached_the_bot(response):
        return response.url.endswith("/api/action") and response.json()["dispatched"]

    for tries in range(1, 6):
        page.wait_for_timeout(300)
        with suppress(TimeoutError):
            with page.expect_response(reached_the_bot, timeout=10_000):
                button.click(timeout=10_000)
            return tries
    raise AssertionError(f"no tap on {button} got through")


def command(page, typed):
    """Type a slash command, choose it from the list and send it."""
    page.get_by_placeholder("Message ").press_sequentially(typed)
    page.get_by_role("option").filter(has_text=typed).first.click()
    click(page, page.get_by_role("button", name="Send", exact=True))


def press(page, label):
    """Press the last button in the channel with this label."""
    click(page, page.get_by_role("log").get_by_role("button", name=label, exact=True).last)


def choose(page, select, option):
    """Choose from the last select in the channel with this placeholder."""
    page.wait_for_timeout(500)
    page.get_by_role("log").get_by_role("combobox", name=select).last.click()
    click(page, page.get_by_role("option", name=option, exact=True))
