"""Why Discord can't be reached."""

import aiohttp
import discord

from bot.chat import errors
from bot.cli.config import Problem


def unreachable(error: BaseException) -> Problem:
    if isinstance(error, errors.AddressBlocked):
        return Problem(
            f"{error}. On a shared host, someone else's bot may be the cause: if it recurs, get an address "
            "of your own. Start the bot when you like, and it will wait for the block to end."
        )
    if isinstance(error, discord.RateLimited):
        return Problem(f"Discord has the bot {errors.described(error)}. Try again after that.")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return Problem(
            "Python can't verify Discord's certificate. With Python from python.org on macOS, open "
            "Install Certificates.command in its folder under Applications. Elsewhere, install the system's "
            "ca-certificates, and check that the computer's date is right."
        )
    return Problem(f"Can't reach Discord ({type(error).__name__}). Check the network and try again.")
