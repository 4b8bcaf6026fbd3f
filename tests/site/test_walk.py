"""A short random walk on the app, held against what the device has stored."""

from types import SimpleNamespace

from tests.site.app import PATIENCE, AppPlayer
from tests.walker import checks, device, starts, truth, walk


class SeededPlayer(AppPlayer):
    def open_table(self, **request):
        return super().open_table(**request, seed=1)


class AppWalk(walk.Walk):
    def add_device(self):
        super().add_device()
        self.device.player.install()

    def _spoil(self):
        """The app makes no requests to spoil, and must not notice that the network has gone."""
        self.note("go offline")
        self.device.go_offline()
        self.device.offline = False


def test_a_short_walk_finds_nothing(browser, site_url, tmp_path, monkeypatch):
    file = tmp_path / "games.db"
    host = SimpleNamespace(url=site_url.rstrip("/"), db=f"sqlite:///{file}")
    walker = AppWalk(browser, host, seed=1, folder=tmp_path, stretch=15)

    class StoredTruth(truth.Truth):
        def table(self, sight):
            if not sight["hash"].startswith("#/table/"):
                return None
            self._database.close()
            file.write_bytes(walker.device.player.stored_file())
            return super().table(sight)

    monkeypatch.setattr(checks, "PATIENCE", PATIENCE / 1000)  # a reload starts the engine
    monkeypatch.setattr(device, "Player", SeededPlayer)
    monkeypatch.setattr(walk, "Truth", StoredTruth)
    monkeypatch.setattr(starts, "STARTS", (starts.bot_game, starts.one_screen))
    assert [str(finding) for finding in walker.findings(12)] == []
    assert walker.routes["table"]
