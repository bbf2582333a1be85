import os
import re

import pytest
from playwright.sync_api import expect

from tests.bot.browser import CHROMIUM, choose, command, demo_page, press


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="there is no chromium on PATH")
def test_a_move_in_the_demo_on_a_phone():
    with demo_page(390, 844) as page:
        channel = page.get_by_role("log")
        command(page, "/thricewise start")
        press(page, "For the host")
        for _ in range(2):  # a select must take the same choice twice running
            press(page, "Add computer")
            choose(page, "Change or remove a computer", "Normal: remove")
            expect(channel).not_to_contain_text("2 seated")
        for label in ("Play the computer", re.compile(r"(\d|Ace|Crown)$")):
            press(page, label)
        expect(channel).to_contain_text(re.compile("Where will you place|Turn 2"), timeout=30_000)
        expect(channel.get_by_role("img", name=re.compile("Your hand"))).to_be_visible(timeout=30_000)
        expect(channel).to_contain_text("Decktet")
        expect(channel).not_to_contain_text("TestBot")
        more = channel.get_by_role("button", name="More").last
        expect(more).to_be_in_viewport()

        page.get_by_label("Viewing as").select_option(label="Alice's direct messages (0)")
        command(page, "/games")
        press(page, "Play")
        expect(channel.get_by_role("img", name=re.compile("Your hand"))).to_be_visible(timeout=30_000)
        expect(channel).not_to_contain_text("For the host")
