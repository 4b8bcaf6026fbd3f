from pathlib import Path

import numpy as np

from foxapple.duet.search.layout import COMPANIES
from foxapple.duet.search.position import load_weights


def test_self_play_teaches_a_fresh_network_to_win(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    from fit_duet import fit

    won = []
    weights = fit("full", 400, report=won.append)
    assert np.isfinite(weights).all()
    assert np.mean(won[-20:]) > np.mean(won[:20]) + 0.04
    assert np.abs(weights[COMPANIES:] - fit("full", 1)[COMPANIES:]).max() < 1e-3


def test_partners_of_habit_teach_every_company_its_own_rows(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    from fit_duet import fit

    start = load_weights("basic")
    heads = fit("basic-habits", 60, start)[COMPANIES:].reshape(12, 4, -1)
    assert len({rows.tobytes() for rows in heads}) == 12
    assert np.abs(heads[:, 2:]).max(axis=2).min() > 1e-3
    assert np.abs(heads[:, :2] - start[:2]).max() < 0.2
