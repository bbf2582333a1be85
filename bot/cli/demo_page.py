"""The demo's page: simcord's, with direct messages, the suits' emojis and Discord's way of scrolling.

simcord has no public hooks for these, which is one reason that its version is pinned.
"""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bot.games.card_words import suit_artwork

_EMOJIS = "https://cdn.simcord.invalid/emojis"


def demo_page(
    env: Any, channel: Any, people: Sequence[Any], turns: asyncio.Lock, port: int | None = None
) -> Any:
    """To be entered. Each tap holds `turns`: one that came while the clock moved would lock the page up."""
    drawings = dict(suit_artwork().values())
    uploaded = env.backend.application_emojis.values()
    assets = {f"{_EMOJIS}/{each.id}.png": (f"{each.name}.png", drawings[each.name]()) for each in uploaded}
    preview = env.preview(channel, viewers=people, layout="channel", assets=assets, port=port)
    scripts = {"/timeline.js": str(Path(__file__).with_name("demo_scroll.js")), "/simcord.js": "timeline.js"}
    preview._server._STATIC_FILES = preview._server._STATIC_FILES | scripts
    _add_direct_messages(env, preview, people)
    act = preview._action

    async def in_turn(page_id: str, body: object) -> object:
        async with turns:
            page = preview._pages.get(page_id)
            if page and page.viewer not in people:  # where a typed command goes
                preview.channel = page.viewer.dm_channel
            try:
                return await act(page_id, body)
            finally:
                preview.channel = channel

    preview._action = in_turn
    return preview


def _add_direct_messages(env: Any, preview: Any, people: Sequence[Any]) -> None:
    """A preview has one channel and several viewers, so each direct channel is listed as a viewer."""
    owners = {str(each.user.dm_channel.id): each.user for each in people}
    find, publish, public = preview._viewer, preview._publish, preview.channel.id

    def listed(channel: str) -> dict[str, str]:
        messages = env.backend.messages.get(int(channel), {}).values()
        count = sum(message.visible_to(None) for message in messages)
        return {"id": channel, "name": f"{owners[channel].name}'s direct messages ({count})"}

    def publish_own_channel(page: Any, **how: object) -> None:
        channel = public if page.viewer in people else page.viewer.dm_channel.id
        if page.channel_id != channel:
            page.channel_id, page.target_id, page.window_end_id = channel, None, None
        publish(page, **how)
        page.snapshot["viewers"] += map(listed, owners)
        if channel != public:
            page.snapshot["viewerId"] = str(channel)

    preview._viewer = lambda chosen: owners.get(str(chosen)) or find(chosen)
    preview._publish = publish_own_channel
