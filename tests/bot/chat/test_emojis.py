"""The suits' own glyphs, as application emojis."""

import re

import pytest

from bot.chat.parts import say
from bot.games.card_words import suit_artwork
from bot.tuning import SIMULATED
from tests.bot.sim import Seen

UNICODE = "🌙☀🌊🍂🐉🪢"


@pytest.fixture
def tuning():
    return SIMULATED._replace(emojis=True)


def uploads(server):
    return [
        each for each in server.env.http_requests if each.method == "POST" and each.path.endswith("emojis")
    ]


async def test_they_are_uploaded_once_and_used_everywhere_but_in_names_and_alerts(server):
    ann, ben = server.people[:2]
    server.rename(ann, "Luna 🌙")
    await server.restart()
    await server.start("quincunx", at_once=False)
    assert len(uploads(server)) == len(suit_artwork())
    panel = await server.panel(server.awaited()[0])
    cards = [each for each in panel.buttons if each.custom_id.startswith("d1 step")]
    assert cards and all(each.emoji.id and not set(each.label) & set(UNICODE) for each in cards)
    assert len({(each.label, each.emoji.name) for each in cards}) == len(cards)
    words = await server.words(ben)
    assert (
        re.search(r"\d <:\w+:\d+><:\w+:\d+>", words)
        and set(words) & set(UNICODE) == {"🌙"}
        and "Luna \u2060🌙" in words
    )
    assert "<:" not in server.told(ben)[0] and "Luna 🌙" in server.told(ben)[0]


async def test_unicode_serves_if_they_cant_be_had(server):
    server.env.inject_error("GET", "/applications/*/emojis", status=403, times=None)
    await server.restart()
    panel = await server.slash(server.people[0], "quincunx solitaire")
    assert set(panel.labels[0]) & set(UNICODE) and not panel.buttons[0].emoji


async def test_unicode_serves_where_they_would_make_a_message_too_long(server):
    with server.as_bot():
        channel = server.env.bot.get_partial_messageable(server.channel.id)
        for count, glyph in (100, "<:moons:"), (1000, "🌙"):
            message = await server.core.sender.post(channel.id, say("🌙" * count), str(count))
            assert Seen(message).text.count(glyph) == count
