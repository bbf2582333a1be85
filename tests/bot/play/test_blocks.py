"""Those who would rather not be invited."""

import pytest

from tests.bot.shortcuts import played_out
from tests.bot.sim import DAY, MINUTE

NOT_NOW = "Ben can't be invited just now."


async def test_a_block_stops_challenges_and_rematches_without_saying_why_until_it_is_lifted(server):
    ann, ben, cho = server.people[:3]
    result = await played_out(server, [ann, ben])
    lobbies = [await server.slash(ann, f"{game} start", opponent=ben) for game in ("quincunx", "ziggurat")]
    await server.wait(2 * MINUTE)
    assert "can no longer invite you" in (await server.tap(ben, server.standing(ben)[-1], "Block")).text
    assert not any("invited" in server.again(each).text for each in lobbies)
    await server.wait(2 * DAY)
    since = len(server.env.http_requests)
    assert (await server.slash(ann, "thricewise start", opponent=ben)).text == NOT_NOW
    assert (await server.tap(ann, result, "Rematch")).text == NOT_NOW
    assert not server.told(ben, since) and "lock" not in "".join(server.told(ann))
    assert "Ben is invited" in (await server.slash(cho, "thricewise start", opponent=ben)).text
    await server.tap(ann, await server.slash(ann, "forget-me"), "Confirm")
    assert (await server.slash(ann, "thricewise start", opponent=ben)).text == NOT_NOW
    settings = await server.slash(ben, "settings")
    assert f"**Blocked:** <@{ann.id}>" in settings.text
    assert "Blocked" not in (await server.use(ben, settings, settings.controls("unblock")[0])).text
    assert "Ben is invited" in (await server.slash(ann, "thricewise start", opponent=ben)).text
    assert "no invitation" in (await server.tap(cho, server.table(), "Block")).text


async def test_invitations_can_be_turned_off(server):
    ann, ben = server.people[:2]
    settings = await server.slash(ben, "settings", invitations=False)
    assert (await server.invite(ann, await server.slash(ann, "thricewise start"), ben)).text == NOT_NOW
    assert "**Invitations:** yes" in (await server.tap(ben, settings, "Allow invitations")).text
    assert "Ben is invited" in (await server.invite(ann, server.table(), ben)).text


@pytest.mark.parametrize("obstacle", ["barred", "left", "declined", "blocks"])
async def test_a_rematch_invites_those_whom_it_can(server, mod, obstacle):
    ann, ben, cho = server.people[:3]
    result = await played_out(server, [ann, ben, cho])
    if obstacle == "barred":
        await server.tap_stale(mod, result, f"d1 barred {ben.id} 1")
    elif obstacle == "left":
        server.guild.remove_member(ben)
    else:
        lobby = await server.slash(ann, "quincunx start", opponent=ben)
        await server.tap(ben, lobby, "Decline" if obstacle == "declined" else "Block")
    lobby = await server.tap(ann, result, "Rematch")
    assert "Cho is invited" in lobby.text and "Ben" not in lobby.text
    if obstacle == "declined":
        await server.tap(ben, result, "Rematch")
        assert "👤 **Ben**" in server.again(lobby).text
