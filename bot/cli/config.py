"""The operator's settings, from the environment or .env."""

import io
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from bot.cli.text_files import UNREADABLE, decode
from bot.store.files import real_path

TOKEN, DATABASE = "DISCORD_TOKEN", "DECKTET_DATABASE"
GET_A_TOKEN = (
    "Open https://discord.com/developers/applications, choose your application, press Reset Token under Bot, "
    f"and put the token in a file called .env as {TOKEN}=your-token."
)
NO_TOKEN = f"{TOKEN} is not set. {GET_A_TOKEN} To play with no token, run `decktet demo`."
REJECTED = f"Discord rejected the token in {TOKEN}. {GET_A_TOKEN}"
_QUOTES = "\"'“”‘’"


class Problem(Exception):
    """Something for the operator to fix. The message says how, and never holds the token."""


@dataclass(frozen=True)
class Config:
    token: str = field(repr=False)
    database: Path

    def usable_token(self) -> str:
        if not self.token:
            raise Problem(NO_TOKEN)
        if not re.fullmatch(r"[\w.\-=+/]+", self.token, re.ASCII):
            raise Problem(f"{TOKEN} has a space or another character that no token has. {GET_A_TOKEN}")
        return self.token


def _from_file(path: Path) -> dict[str, str]:
    try:
        text = decode(path.read_bytes()) if path.is_file() else ""
    except OSError as error:
        raise Problem(f"Can't read {path}: {error.strerror}.") from error
    values = {}
    # A line at a time, so that one stray quote can't swallow the rest. Backslashes are Windows paths.
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        quoted = re.search(r"=\s*[\"']", line)
        for binding in parse_stream(io.StringIO(line.replace("\\", "\\\\") if quoted else line)):
            if binding.key and binding.value is not None:
                values[binding.key.upper()] = binding.value
            elif (binding.error or binding.key) and (name := re.search(f"{TOKEN}|{DATABASE}", line)):
                raise Problem(f"Line {number} of {path} can't be read. Write it as {name[0]}=value.")
    return values


def load() -> Config:
    saved = _from_file(Path(".env"))

    def setting(name: str) -> str:
        return (os.environ.get(name, "").strip() or saved.get(name, "")).strip().strip(_QUOTES).strip()

    database = setting(DATABASE) or "decktet.db"
    if DATABASE not in os.environ and UNREADABLE in database:
        raise Problem(f"{DATABASE} in .env has letters that aren't UTF-8. Save the file as UTF-8.")
    token = re.sub(r"(?i)^bot\s+", "", setting(TOKEN)).strip(_QUOTES)
    return Config(token, Path(os.path.expanduser(database)))


def disk_warning(database: Path, mounts: Path = Path("/proc/mounts")) -> str:
    """A warning if the database seems to be on a disk that is wiped at each restart, or ""."""
    folder = real_path(database).parent
    table = (
        [line.split() for line in mounts.read_text(errors="replace").splitlines()] if mounts.is_file() else []
    )
    holding = [(Path(point), kind) for _, point, kind, *_ in table if folder.is_relative_to(point)]
    point, kind = max(reversed(holding), key=lambda mount: len(mount[0].parts), default=(Path("/"), ""))
    hosts = {
        "RAILWAY_ENVIRONMENT_NAME": "Railway",
        "RENDER": "Render",
        "FLY_APP_NAME": "Fly.io",
        "K_SERVICE": "Cloud Run",
    }
    host = next((name for variable, name in hosts.items() if variable in os.environ), None)
    if "DYNO" in os.environ:
        where = "a Heroku-style dyno's own disk"
    elif host and point == Path("/"):
        where = f"{host}'s temporary disk"
    elif kind in ("overlay", "tmpfs", "ramfs"):
        where = "a container's own disk" if kind == "overlay" else "a disk kept in memory"
    else:
        return ""
    return (
        f"ALL GAMES AND RATINGS MAY BE LOST AT THE NEXT RESTART: {database} is on {where}. "
        f"Attach a persistent volume and point {DATABASE} at it (see docs/hosting.md)."
    )
