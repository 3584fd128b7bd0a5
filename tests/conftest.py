from pathlib import Path

import pytest

from engine.storage.journals import Journals


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches the user's own games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TABLESIDE_HOME", str(folder))
    return folder


@pytest.fixture
def games(home):
    return Journals(home)


@pytest.fixture
def shared_imports():
    folder = Path(__file__).resolve().parents[2] / "shared" / "imports"
    if not folder.is_dir():
        pytest.skip("the outside sample files are not here")
    return folder
