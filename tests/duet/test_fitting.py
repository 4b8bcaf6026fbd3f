from pathlib import Path

import numpy as np


def test_self_play_teaches_a_fresh_network_to_win(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    from fit_duet import fit

    won = []
    weights = fit("full", 400, report=won.append)
    assert np.isfinite(weights).all()
    assert np.mean(won[-20:]) > np.mean(won[:20]) + 0.04
