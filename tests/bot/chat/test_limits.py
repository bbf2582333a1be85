"""Limits of size and rate."""


async def test_open_games_are_limited(server, monkeypatch):
    monkeypatch.setattr("bot.play.service.admission.GAMES_PER_PERSON", 2)
    monkeypatch.setattr("bot.play.service.admission.GAMES_PER_SERVER", 3)
    ann, ben = server.people[:2]
    for _ in range(2):
        await server.slash(ann, "thricewise start")
    assert "You have 2 open games" in (await server.slash(ann, "thricewise start")).text
    lobby = await server.slash(ben, "thricewise start")
    assert "You have 2 open games" in (await server.tap(ann, lobby, "Join")).text
    assert "This server has 3 open games" in (await server.slash(ben, "thricewise start")).text


async def test_taps_that_lead_nowhere_are_limited(server):
    ann = server.people[0]
    answers = [await server.slash(ann, "games") for _ in range(241)]
    assert "no open games" in answers[-2].text and "too many taps" in answers[-1].text
    await server.wait(1)
    assert "no open games" in (await server.slash(ann, "games")).text
