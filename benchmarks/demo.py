"""Taps in the demo beside a busy core. A page that locks up ends the run with an error."""

import subprocess
import sys

from tests.bot.browser import click, command, demo_page

TAPS = 500


def main() -> None:
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            with demo_page(390, 844) as page:
                refused: list[int] = []
                page.on("response", lambda got: refused.append(got.status) if got.status == 400 else None)
                command(page, "/quincunx solitaire")
                # A panel's first button always leads on: a card, a cell, the next step, a lesson, a game.
                first = page.locator("article.channel-message").last.locator("button.component-button").first
                clicks = sum(click(page, first) for _ in range(TAPS))
        finally:
            busy.kill()
    print(f"{TAPS} taps, no lock-up; {len(refused)} refused with 400, {clicks - TAPS} had to be repeated")


if __name__ == "__main__":
    main()
