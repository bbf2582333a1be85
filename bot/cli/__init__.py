"""The `decktet` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from bot.cli.config import DATABASE, TOKEN, Problem
from bot.store.files import DatabaseProblem
from rules.computer import Level

_FILE = "one record, or one per line; - is standard input"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="decktet", description="A Discord bot for four Decktet card games.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, module: str, about: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=about)
        command.set_defaults(module=module, function=name)
        return command

    run = add("run", "run", f"Run the bot. Reads {TOKEN} and {DATABASE} from the environment or .env.")
    run.add_argument("--or-demo", action="store_true", help="with no token, start the demo")
    demo = add("demo", "demo", "Play in your browser, with no token.")
    demo.add_argument("--port", type=int, help="on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    replay = add("replay", "records", "Tell the games in a record file.")
    replay.add_argument("file", metavar="FILE", help=_FILE)
    replay.add_argument("--json", action="store_true", help="print each game's state as a line of JSON")
    replay.add_argument("--picture", type=Path, metavar="OUT.png", help="draw the last position")
    suggest = add("suggest", "records", "Print the computer's move for the first waiting seat.")
    suggest.add_argument("file", metavar="FILE", help=_FILE)
    suggest.add_argument("--level", choices=[level.value for level in Level], default="normal")
    suggest.add_argument("--seed", type=int, default=0, metavar="N")
    doctor = add("doctor", "doctor", "Check the token, database and font, and print the invite link.")
    doctor.add_argument("--offline", action="store_true", help="skip the checks that need Discord")
    backup = add("backup", "maintenance", "Copy the database to a file. Safe while the bot runs.")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore = add("restore", "maintenance", "Put a backup in the database's place. Stop the bot first.")
    restore.add_argument("file", type=Path, metavar="FILE")
    add("verify", "maintenance", "Replay every stored game.")
    add("rerate", "maintenance", "Rebuild all ratings from the stored results. Stop the bot first.")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # some consoles have no emoji
    try:
        # Imported on demand, so that reading a record doesn't wait for discord.py to load.
        status: int = getattr(import_module(f"bot.cli.{args.module}"), args.function)(args)
        sys.stdout.flush()
    except (Problem, DatabaseProblem) as problem:
        print(f"decktet: {problem}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(f"decktet: Can't use {error.filename or 'a file'}: {error.strerror}.", file=sys.stderr)
        return 1
    return status
