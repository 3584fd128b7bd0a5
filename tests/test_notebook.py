import json

import nbformat
import pytest
from nbclient import NotebookClient
from playing import won_duet

from scripts.rig import ROOT


@pytest.mark.parametrize("own_games", [False, True])
def test_the_notebook_draws_the_users_games_or_marked_samples(games, home, own_games):
    if own_games:
        won_duet(games, ["Юля", "Bo"])
    notebook = nbformat.read(ROOT / "notebooks" / "history.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    shown = json.dumps([cell.get("outputs") for cell in notebook.cells], ensure_ascii=False)
    assert "How do games end?" in shown
    assert ("Юля" in shown, "SAMPLE" in shown) == (own_games, not own_games)
    assert home.exists() == own_games
