"""/stats."""

from tests.bot.shortcuts import finished


async def test_stats(server):
    ann, ben = server.people[:2]
    for pair in ((ann, ben), (ann, ben), (ben, ann)):
        await finished(server, *pair)
    await server.start(people=[ben], computers=1, level="easy")
    await server.wait(90)
    await server.move(ben, panel=await server.own_panel(ben))
    await server.tap(ben, await server.resign_alone(ben), "Share")
    stats = await server.slash(ann, "stats", player=ben)
    assert (
        "- won 1 of 4" in stats.text and "easy: won 0 of 1" in stats.text and "best single play" in stats.text
    )
    assert "ahead 2 times, level 0 and behind 1" in stats.text and "Usual time to move" in stats.text
    assert stats.pictures[0].description.startswith("Rating chart. Thricewise: from 1000 to")
    assert "Head to head" not in (await server.slash(ben, "stats")).text


async def test_nobody_usually_moves_in_no_time(server):
    ann = server.people[0]
    await server.start(people=1, computers=1)
    await server.move(ann)
    await server.resign_alone(ann)
    server.sql("UPDATE results SET seconds = 0.3")
    assert "Usual time to move: under a second." in (await server.slash(ann, "stats")).text
