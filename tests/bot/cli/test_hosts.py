"""Disks that are wiped, and the systemd unit in docs/hosting.md."""

import re
from configparser import ConfigParser
from pathlib import Path

import pytest

from bot.cli import config, main

TOKEN = "MTAw.made.up"
HOSTING = (Path(__file__).parents[3] / "docs/hosting.md").read_text(encoding="utf-8")
DISK, OVERLAY, VOLUME = (
    "/dev/vda / ext4 rw 0 0\n",
    "overlay / overlay rw 0 0\n",
    "/dev/vdb /data xfs rw 0 0\n",
)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.cli.run._serve", None)  # nothing may get as far as logging in
    for name in (config.TOKEN, config.DATABASE):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def host(monkeypatch):
    def be(variable, mounts):
        monkeypatch.setattr(config, "mount_table", lambda: mounts)
        if variable:
            monkeypatch.setenv(variable, "1")

    return be


@pytest.mark.parametrize(
    ("variable", "mounts"),
    [
        *((each, DISK + VOLUME) for each in ("DYNO", "RAILWAY_ENVIRONMENT_NAME", "RENDER", "FLY_APP_NAME")),
        ("K_SERVICE", ""),
        ("KUBERNETES_SERVICE_HOST", OVERLAY),
        (None, "tmpfs / tmpfs rw 0 0"),
        (None, DISK + "none / ramfs rw 0 0"),
    ],
)
def test_a_wiped_disk_is_refused_before_any_file_is_made(variable, mounts, host, monkeypatch, capsys):
    host(variable, mounts)
    monkeypatch.setenv(config.TOKEN, TOKEN)
    monkeypatch.setenv(config.DATABASE, "kept/games.db")
    for command in (["run"], ["doctor", "--offline"]):
        assert main(command) == 1 and "Attach a persistent volume" in "".join(capsys.readouterr())
    assert not list(Path().iterdir())


def test_a_dynos_folder_is_wiped_even_if_it_is_mounted_apart(host):
    host("DYNO", DISK + "/dev/mapper/evg0 /app ext4 rw 0 0")
    with pytest.raises(config.Problem, match="dyno"):
        config.check_disk(Path("/app/decktet.db"))


@pytest.mark.parametrize(
    ("variable", "mounts", "database"),
    [
        (None, DISK, "/srv/decktet.db"),
        (None, "", "/srv/decktet.db"),  # not Linux
        ("FLY_APP_NAME", OVERLAY + VOLUME, "/data/new/decktet.db"),
        ("DYNO", OVERLAY + "/dev/sda /app/storage ext4 rw 0 0", "/app/storage/decktet.db"),  # Dokku
        ("RENDER", OVERLAY + "/dev/vdb /my\\040data ext4 rw 0 0", "/my data/decktet.db"),
        (  # as DynamicUser arranges it
            None,
            DISK + "tmpfs /var/lib/private tmpfs ro 0 0\n/dev/vda /var/lib/private/decktet ext4 rw 0 0",
            "/var/lib/private/decktet/decktet.db",
        ),
    ],
)
def test_a_disk_that_lasts_is_accepted(variable, mounts, database, host):
    host(variable, mounts)
    assert config.check_disk(Path(database)) == ""


def test_a_containers_own_disk_outlives_a_restart_so_it_only_gets_a_warning(host, capsys):
    host(None, OVERLAY)
    assert main(["doctor", "--offline"]) == 0 and "container is replaced" in capsys.readouterr().out


@pytest.fixture
def under_systemd(monkeypatch, tmp_path):
    """Does with a .env what the documented steps and unit do."""
    unit = ConfigParser()
    unit.read_string(re.search(r"```ini\n(.*?)```", HOSTING, re.DOTALL)[1])
    service = unit["Service"]
    assert "EnvironmentFile" not in service  # it would override Environment, and can't read every .env
    name, source = service["LoadCredential"].split(":")
    assert f"install -m 600 .env {source}\n" in HOSTING
    monkeypatch.setenv(*service["Environment"].split("="))
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path / "credentials"))
    Path("credentials").mkdir()

    def load(saved):
        Path("credentials", name).write_bytes(saved)
        return config.load()

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_unit_takes_any_env_file_and_keeps_its_own_database(under_systemd, encoding):
    saved = f'# Zoë\r\nexport DISCORD_TOKEN = "Bot {TOKEN}" # mine\r\nDECKTET_DATABASE=decktet.db\r\n'
    assert under_systemd(saved.encode(encoding)) == config.Config(TOKEN, Path("/var/lib/decktet/decktet.db"))


def test_the_unit_never_silently_leaves_a_database_that_the_env_file_names(under_systemd, monkeypatch):
    (used := Path("used.db").absolute()).touch()
    saved = f"DECKTET_DATABASE={used}".encode()
    with pytest.raises(config.Problem, match=r"used\.db.*/var/lib/decktet/decktet\.db"):
        under_systemd(saved)
    monkeypatch.setenv(config.DATABASE, str(used))
    assert under_systemd(saved).database == used
