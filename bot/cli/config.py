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
CREDENTIALS = "CREDENTIALS_DIRECTORY"  # where systemd puts a unit's LoadCredential files
# Hosts that wipe all but a volume at each restart, by a variable that they set.
WIPING_HOSTS = {
    "DYNO": "a dyno",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "K_SERVICE": "Cloud Run",
    "KUBERNETES_SERVICE_HOST": "a Kubernetes container",
}
_DYNOS_OWN = (Path("/app"), Path("/tmp"))  # which may be mounted apart from its root
_ATTACH = f"Attach a persistent volume and point {DATABASE} at it (see docs/hosting.md)."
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


def _bare(value: str) -> str:
    return value.strip().strip(_QUOTES).strip()


def _check_unit_agrees(database: Path, in_file: str) -> None:
    """The unit's setting wins, but not in silence over a file that may hold the games."""
    if os.path.isfile(in_file) and real_path(Path(in_file)) != real_path(database):
        raise Problem(
            f"The settings file names the database {in_file}, which exists, but the systemd unit names "
            f"{database}. Put the one with your games in the unit, and remove {DATABASE} from the file."
        )


def load() -> Config:
    credential = Path(os.environ.get(CREDENTIALS, ""), "decktet.env")
    is_service = CREDENTIALS in os.environ and credential.is_file()
    saved = _from_file(credential if is_service else Path(".env"))

    def setting(name: str) -> str:
        return _bare(os.environ.get(name, "").strip() or saved.get(name, ""))

    database = setting(DATABASE) or "decktet.db"
    if DATABASE not in os.environ and UNREADABLE in database:
        raise Problem(f"{DATABASE} in .env has letters that aren't UTF-8. Save the file as UTF-8.")
    path = Path(os.path.expanduser(database))
    if is_service:
        _check_unit_agrees(path, _bare(saved.get(DATABASE, "")))
    return Config(re.sub(r"(?i)^bot\s+", "", setting(TOKEN)).strip(_QUOTES), path)


def mount_table() -> str:
    mounts = Path("/proc/mounts")
    return mounts.read_text(errors="replace") if mounts.is_file() else ""


def _mount_of(folder: Path) -> tuple[Path, str]:
    """Where its disk is mounted, and what kind that is."""
    rows = map(str.split, mount_table().splitlines())
    mounts = [(Path(point.replace(r"\040", " ")), kind) for _, point, kind, *_ in rows]
    holding = [(point, kind) for point, kind in mounts if folder.is_relative_to(point)]
    return max(reversed(holding), key=lambda mount: len(mount[0].parts), default=(Path("/"), ""))


def check_disk(database: Path) -> str:
    """Refuse a disk that is known to be wiped. Returns a warning for one that only may be, or ""."""
    point, kind = _mount_of(real_path(database).parent)
    host = next((name for variable, name in WIPING_HOSTS.items() if variable in os.environ), None)
    lost = "so every game and rating would be lost at the next restart"
    if host and (point == Path("/") or ("DYNO" in os.environ and point in _DYNOS_OWN)):
        raise Problem(f"{database} is on the temporary disk of {host}, {lost}. {_ATTACH}")
    if kind in ("tmpfs", "ramfs"):
        raise Problem(f"{database} is on a disk kept in memory, {lost}. {_ATTACH}")
    if kind == "overlay":  # it outlives restarts, and on some small computers is the only disk
        return f"If this container is replaced, {database} goes with it, and every game and rating. {_ATTACH}"
    return ""
