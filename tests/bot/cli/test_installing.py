"""What a first installation needs, and what it says when something is missing."""

import asyncio
import os
import shutil
import ssl
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main

ROOT = Path(__file__).parents[3]
TOKEN = "MTAw.made.up"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.delenv("DECKTET_DATABASE", raising=False)


def pinned(name):
    return {line.partition("==")[0] for line in (ROOT / "requirements" / name).read_text().splitlines()}


def test_the_bot_needs_none_of_the_demos_packages_and_neither_needs_av():
    assert "simcord" in pinned("demo.txt") - pinned("bot.txt") and "av" not in pinned("dev.txt")
    assert (ROOT / "requirements.txt").read_text().split() == ["-r", "requirements/bot.txt"]
    blocked = "import sys; sys.modules.update(dict.fromkeys(['simcord', 'markdown_it', 'linkify_it', 'av']))"
    script = (
        f"{blocked}; import bot.cli.run, bot.cli.doctor; bot.cli.run.DecktetBot('x', bot.cli.run.PRODUCTION)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, timeout=60)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(("token", "installed"), [(TOKEN, ["bot"]), ("", ["bot", "demo"])])
def test_make_run_installs_the_demo_only_without_a_token(token, installed, tmp_path):
    for name in ("Makefile", "requirements", "pyproject.toml"):
        Path(name).symlink_to(ROOT / name)
    Path(".venv/bin").mkdir(parents=True)
    for name, runs in {"pip": "echo pip >> ran", "decktet": "echo >> ran", "python": sys.executable}.items():
        Path(".venv/bin", name).write_text(f'#!/bin/sh\n{runs} "$@"\n')
        Path(".venv/bin", name).chmod(0o755)
    env = {"PATH": os.environ["PATH"], "DISCORD_TOKEN": token, "PYTHONPATH": str(ROOT)}
    subprocess.run(["make", "run"], env=env, check=True, timeout=60)
    installs = [f"pip install --quiet -r requirements/{name}.txt -e ." for name in installed]
    assert Path("ran").read_text().splitlines() == [*installs, "run --or-demo"]


@pytest.mark.parametrize("command", [["doctor", "--offline"], ["run"]])
def test_an_old_sqlite_is_named(command, monkeypatch, capsys):
    monkeypatch.setattr("bot.cli.run._serve", None)
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    assert main(command) == 1 and "needs 3.35 or later" in "".join(capsys.readouterr())


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
@pytest.mark.parametrize("command", ["doctor", "run"])
async def test_a_certificate_that_cant_be_verified_is_not_blamed_on_the_network(command):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    subprocess.run([*request.split(), "-keyout", "key", "-out", "cert"], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    async with await asyncio.start_server(
        lambda _, writer: writer.close(), "127.0.0.1", ssl=context
    ) as server:
        base = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        script = (
            f"import discord, bot.cli; discord.http.Route.BASE = {base!r}; "
            f"bot.cli.config.check_disk = lambda _: ''; bot.cli.main([{command!r}])"
        )
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", script),
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        said = (await asyncio.wait_for(process.communicate(), 60))[0].decode()
    assert "Install Certificates.command" in said and "network" not in said and "Traceback" not in said
