"""Each server's data is its own."""

from tests.bot.shortcuts import dump, finished
from tests.bot.sim import DAY, Server


async def test_nothing_of_one_server_shows_in_another(server):
    ann, ben = server.people[:2]
    await finished(server, ann, ben)
    await server.start()
    abroad = Server(server.env, server.database, "Elsewhere")
    visitor = abroad.guild.add_member(ann.user)
    for command in ("leaderboard", "stats", "history", "games"):
        seen = await abroad.slash(visitor, command)
        assert "Ben" not in seen.text and "Thricewise" not in seen.text and not seen.pictures
    for control in ("d1 past 1", "d1 play 2", "d1 post 2"):
        assert "no longer exists" in (await abroad.tap_stale(visitor, seen, control)).text


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(server):
    await finished(server, *server.people[:2])
    abroad = Server(server.env, server.database, "Elsewhere")
    await finished(abroad, *abroad.people[:2])
    with server.as_bot():
        server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})
        server.env.backend.emit("GUILD_DELETE", {"id": str(abroad.guild.id), "unavailable": True})
    await server.wait(10 * DAY)
    with server.as_bot():
        await server.env.bot.on_shard_disconnect(0)
    await server.wait(25 * DAY)  # which don't count, as the bot may have been added again
    with server.as_bot():
        await server.env.bot.on_shard_resumed(0)
    await server.wait(20 * DAY - 60)
    assert str(server.guild.id) in dump(server)
    await server.wait(120)
    left = dump(server)
    assert str(server.guild.id) not in left and str(server.people[0].id) not in left
    assert str(abroad.people[0].id) in left
