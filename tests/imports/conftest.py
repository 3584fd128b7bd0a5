import pytest
from two_homes import Device


@pytest.fixture
def desk(home):
    return Device(home)


@pytest.fixture
def pocket(tmp_path):
    return Device(tmp_path / "pocket")
