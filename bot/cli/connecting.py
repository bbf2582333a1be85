"""Why Discord can't be reached."""

import aiohttp

from bot.cli.config import Problem


def unreachable(error: BaseException) -> Problem:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return Problem(
            "Python can't verify Discord's certificate. With Python from python.org on macOS, open "
            "Install Certificates.command in its folder under Applications. Elsewhere, install the system's "
            "ca-certificates, and check that the computer's date is right."
        )
    return Problem(f"Can't reach Discord ({type(error).__name__}). Check the network and try again.")
