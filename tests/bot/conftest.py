import pytest

from bot.cli import config


@pytest.fixture(autouse=True)
def _lasting_disk(monkeypatch):
    """Temporary folders are often in memory, where `decktet run` would refuse to start."""
    monkeypatch.setattr(config, "mount_table", lambda: "/dev/sda / ext4 rw 0 0")
    for variable in (*config.WIPING_HOSTS, config.CREDENTIALS):
        monkeypatch.delenv(variable, raising=False)
