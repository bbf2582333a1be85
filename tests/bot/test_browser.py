import os
import re

import pytest
from playwright.sync_api import expect

from tests.bot.browser import CHROMIUM, command, demo_page, press


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="there is no chromium on PATH")
def test_a_move_in_the_demo():
    with demo_page() as page:
        command(page, "/thricewise start")
        for label in ("Join", "Add computer", "Start", "Play", re.compile(r"^(\d|Ace|Crown) ")):
            press(page, label)
        channel = page.get_by_role("log")
        expect(channel).to_contain_text("Turn 1's picks are shown", timeout=30_000)
        expect(channel.get_by_role("img", name=re.compile("Your hand"))).to_be_visible(timeout=30_000)
