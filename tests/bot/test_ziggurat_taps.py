async def test_a_defence_is_answered_after_a_restart(server):
    game_id = await server.start("ziggurat", 2)
    for _ in range(200):
        if "answer the attack" in server.table().text:
            break
        await server.move(server.awaited()[0])
    defender = server.awaited()[0]
    panel, before = await server.panel(defender), await server.stored(game_id)
    assert "Under attack" in panel.text
    await server.restart()
    await server.move(defender, panel=panel)
    answer = (await server.stored(game_id)).record().moves[len(before.record().moves)]
    assert answer.split()[1] in ("defend", "take")
