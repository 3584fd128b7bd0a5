import pytest
from copies import Copy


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
