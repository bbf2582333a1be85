"""`python -m tests.loopback.launch PORT ARGS...` is `decktet ARGS...`, pointed at the stand-in.

With `bare` for ARGS it is a discord.py bot that only acknowledges, to compare with.
CLOCK_SKEW is how many seconds its host's clock is ahead.
"""

import os
import sys
from datetime import UTC, datetime, timedelta


def bare(discord):
    client = discord.Client(intents=discord.Intents(guilds=True), guild_ready_timeout=0.5)

    @client.event
    async def on_ready():
        print("Ready", file=sys.stderr, flush=True)

    @client.event
    async def on_interaction(interaction):
        await interaction.response.defer()

    client.run("any.token", log_handler=None)


if __name__ == "__main__":
    import discord
    import yarl

    from bot.cli import config, main

    config.check_disk = lambda _: ""  # temporary folders are often in memory
    skew = timedelta(seconds=float(os.environ["CLOCK_SKEW"]))
    discord.utils.utcnow = lambda: datetime.now(UTC) + skew
    port, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/gateway")
    sys.exit(bare(discord) if arguments == ["bare"] else main(arguments))
