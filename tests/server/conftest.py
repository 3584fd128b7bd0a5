import pytest

from ui.server import proxy, short_codes


@pytest.fixture(autouse=True)
def newly_started(monkeypatch):
    monkeypatch.setattr(short_codes, "_by_token", {})
    monkeypatch.delenv(proxy.VARIABLE, raising=False)
