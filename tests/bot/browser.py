"""`decktet demo` in a real browser."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def demo_page(width=1000, height=1400):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = next(
                found[0] for line in demo.stdout if (found := re.search(r"http://127\.0\.0\.1\S+", line))
            )
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(url)
                yield page
                browser.close()
        finally:
            demo.terminate()
