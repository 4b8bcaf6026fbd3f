import pytest


@pytest.fixture(autouse=True)
def _no_saved_games(tmp_path, monkeypatch):
    monkeypatch.setenv("FOXAPPLE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
