import gc
import os

import folders
import pytest
from copies import Copy
from sizes import IN_CI

from engine.storage.journals import Journals

# onnxruntime reads this as it loads, in the tests and in every process that they start.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Idle BLAS threads spin, on a core that another test needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_configure(config):
    config.addinivalue_line("markers", "ci: slow, so it runs only when the variable CI is set")
    config.addinivalue_line("markers", "everyday: a browser test that runs without CI too")


def pytest_collection_modifyitems(items):
    if not IN_CI:
        for item in items:
            is_in_a_browser = item.path.parent.name == "browser"
            is_slow = is_in_a_browser and not item.get_closest_marker("everyday")
            if is_slow or item.get_closest_marker("ci"):
                item.add_marker(pytest.mark.skip(reason="runs when CI is set"))


def pytest_collection_finish():
    """Or the collector walks every imported module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches the user's own games."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TABLESIDE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Only a power cut could tell. Servers and the writers that tests kill still sync."""
    monkeypatch.setattr(os, "fsync", os.fstat)  # It too refuses a handle that is closed.


@pytest.fixture
def games(home):
    return Journals(home)


@pytest.fixture
def desk(home):
    return Copy(home)


@pytest.fixture
def pocket(tmp_path):
    return Copy(tmp_path / "pocket")


@pytest.fixture
def other(tmp_path):
    """A second home, or a new computer."""
    return Copy(tmp_path / "other")


@pytest.fixture
def shared_imports():
    folder = folders.SHARED / "imports"
    if not folder.is_dir():
        pytest.skip("the outside sample files are not here")
    return folder
