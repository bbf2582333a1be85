"""Why Discord can't be reached, or won't let the bot in."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.chat import errors
from bot.cli.config import REJECTED, Problem

_BAD_TOKEN = 4004  # the gateway's close code


@contextmanager
def explaining_failure() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Problem(REJECTED) from None
    except discord.ConnectionClosed as error:
        raise Problem(REJECTED if error.code == _BAD_TOKEN else f"Discord hung up: {error}.") from None
    except errors.AddressBlocked as error:
        raise Problem(
            f"{error}. On a shared host, someone else's bot may be the cause: if it recurs, get an address "
            "of your own. Start the bot when you like, and it will wait for the block to end."
        ) from None
    except discord.RateLimited as error:
        raise Problem(f"Discord has the bot {errors.described(error)}. Try again after that.") from None
    except aiohttp.ClientConnectorCertificateError:
        raise Problem(
            "Python can't verify Discord's certificate. With Python from python.org on macOS, open "
            "Install Certificates.command in its folder under Applications. Elsewhere, install the system's "
            "ca-certificates, and check that the computer's date is right."
        ) from None
    except (*errors.FAILURES, discord.GatewayNotFound) as error:
        kind = type(error).__name__
        raise Problem(f"Can't reach Discord ({kind}). Check the network and try again.") from None
