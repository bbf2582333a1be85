import pytest


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DECKTET_DATABASE", str(tmp_path / "games.db"))
    return tmp_path / "games.db"
