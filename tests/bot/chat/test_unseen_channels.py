"""Channels that discord.py doesn't hold in full: archived threads, and those hidden from the bot."""

import discord


async def archive(server, thread):
    with server.as_bot():
        await server.env.bot.http.edit_channel(thread.id, archived=True)
    await server.env.settle(idle=0.001)
    assert server.env.bot.get_channel(thread.id) is None


async def public_thread(server, channel):
    await server.env.settle(idle=0.001)
    with server.as_bot():
        parent = server.env.bot.get_channel(channel.id)
        thread = await parent.create_thread(name="aside", type=discord.ChannelType.public_thread)
    await server.env.settle(idle=0.001)
    return next(each for each in channel.threads if each.id == thread.id)


async def test_an_archived_thread_is_seen_by_those_who_see_its_channel(server):
    ann, ben, cho = server.people[:3]
    shut = {cho: discord.PermissionOverwrite(view_channel=False)}
    thread = await public_thread(server, server.guild.create_text_channel("most", overwrites=shut))
    await server.slash(ann, "thricewise start", thread)
    await archive(server, thread)
    listing = await server.slash(cho, "games")
    assert "no open games" in listing.text
    assert "can't see" in (await server.tap_stale(cho, listing, "d1 join 1")).text
    listing = await server.slash(ben, "games")
    assert "You're seated" in (await server.tap(ben, listing, "Join Thricewise 1")).text


async def test_an_archived_private_thread_stays_closed(server):
    ann, ben = server.people[:2]
    thread = await server.private_thread(ann)
    await server.slash(ann, "thricewise start", thread)
    await archive(server, thread)
    listing = await server.slash(ben, "games")
    assert "no open games" in listing.text
    assert "can't see" in (await server.tap_stale(ben, listing, "d1 join 1")).text


async def test_a_look_up_that_fails_for_now_is_neither_a_no_nor_a_bug(server):
    ann, ben = server.people[:2]
    thread = await public_thread(server, server.channel)
    await server.slash(ann, "thricewise start", thread)
    listing = await server.slash(ben, "games")
    await archive(server, thread)
    server.env.inject_error("GET", f"/channels/{thread.id}", status=429)
    assert "Try again" in (await server.tap(ben, listing, "Join Thricewise 1")).text
