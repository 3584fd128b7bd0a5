import json

import nbformat
import pytest
from playing import won_duet

from ui import notebook

CHART = "application/vnd.vegalite.v5+json"


@pytest.fixture(autouse=True)
def own_jupyter(tmp_path, monkeypatch):
    for variable in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setenv("PYTHONPATH", str(notebook.ROOT))


def shown(path):
    outputs = [out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", [])]
    assert [
        out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"
    ] == []
    return json.dumps(outputs, ensure_ascii=False)


@pytest.mark.ci
def test_it_shows_marked_samples_and_then_the_users_games(games, home):
    path = notebook.prepare_notebook(home)
    assert "SAMPLE" in shown(path) and CHART in shown(path) and "https://cdn" not in shown(path)
    assert not (home / "history.csv").exists()

    won_duet(games, ["Юля", "Bo"])
    assert notebook.prepare_notebook(home) == path
    assert "Юля" in shown(path) and "SAMPLE" not in shown(path)

    changed = nbformat.read(path, 4)
    changed.cells.append(nbformat.v4.new_code_cell("my_question = 1"))
    nbformat.write(changed, path)
    saved = path.read_bytes()
    assert notebook.prepare_notebook(home).read_bytes() == saved


@pytest.mark.ci
def test_it_runs_on_a_history_with_no_moves_and_no_names(home):
    home.mkdir()
    (home / "history.csv").write_text("game_id,played_at,game,player\ng,2024-01-05,duet,\n")
    assert "the moves are SAMPLES" in shown(notebook.prepare_notebook(home))


@pytest.mark.parametrize("content", [b"", b"[]", b'{"cells": [], "metadata": {}}', b"\xff"])
def test_a_file_that_is_not_our_untouched_copy_is_kept(home, content):
    path = home / notebook.FOLDER / notebook.NAME
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    assert notebook.prepare_notebook(home).read_bytes() == content
