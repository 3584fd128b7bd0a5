import pytest

from ui.server import door, proxy, short_codes


@pytest.fixture(autouse=True)
def newly_started(monkeypatch):
    monkeypatch.setattr(short_codes, "_by_token", {})
    monkeypatch.delenv(proxy.VARIABLE, raising=False)
    monkeypatch.setattr(door, "token", lambda: "this-machines-token")
