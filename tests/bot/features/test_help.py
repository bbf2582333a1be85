"""/help, the rules, /card and the welcome."""

import discord
import pytest

from rules.registry import GAMES
from tests.bot.sim import direct_and_deferred


@direct_and_deferred
async def test_help_is_short_and_starts_each_game(server):
    ann = server.people[0]
    shown = await server.slash(ann, "help")
    assert len(shown.text.split()) <= 70
    for game in GAMES.values():
        lobby = await server.tap(ann, shown, f"Start {game.short_title}")
        assert not lobby.private and game.title in lobby.text and "Join" in lobby.labels
    assert len(server.messages()) == len(GAMES)


@direct_and_deferred
async def test_the_rules_turn_their_pages_in_place(server):
    ann = server.people[0]
    first = page = await server.slash(ann, "thricewise rules")
    assert first.private and (await server.picture(first)).width == 720 and first.labels[0] == "Next"
    while "Next" in page.labels:
        page = await server.tap(ann, page, "Next")
    assert page.id == first.id and "4/4" in page.text and "P.D. Magnus" in page.text


@direct_and_deferred
async def test_a_card_is_looked_up(server):
    ann = server.people[0]
    choices = await ann.autocomplete(server.channel, "card", "name", "5 wyr")
    assert [(each["name"], each["value"]) for each in choices] == [("5 🐉🪢 The Soldier", "5YK")]
    assert len(await ann.autocomplete(server.channel, "card", "name", "")) == 25
    for typed in ("5YK", "soldier", " the SOLDIER ", "5 of Wyrms", "5 🐉🪢", "five of knots and wyrms"):
        assert "5 of 🐉 Wyrms and 🪢 Knots" in (await server.slash(ann, "card", name=typed)).text
    assert "6 cards match" in (await server.slash(ann, "card", name="crown")).text
    assert "No card matches" in (await server.slash(ann, "card", name="joker")).text


@pytest.mark.parametrize("may_write", [True, False])
async def test_joining_a_server_says_how_to_start_where_it_may(server, may_write):
    silent = discord.PermissionOverwrite(send_messages=False)
    guild = server.env.create_guild("New")
    notices = guild.create_text_channel("notices", overwrites={guild.default_role: silent})
    general = guild.create_text_channel(
        "general", overwrites={} if may_write else {server.env.bot.user: silent}
    )
    await server.env.settle(idle=0.001)
    await server.join_again(guild)
    await server.restart()
    said = [each.text for each in server.alerts(general)]
    assert server.alerts(notices) == [] and len(said) == may_write
    assert all("/thricewise start" in words and len(words.split()) < 40 for words in said)
