import pytest

from ui.server import loopback_login, proxy, short_codes


@pytest.fixture(autouse=True)
def newly_started(monkeypatch):
    monkeypatch.setattr(short_codes, "_codes_by_token", {})
    monkeypatch.delenv(proxy.VARIABLE, raising=False)
    monkeypatch.setattr(loopback_login, "token", lambda: "this-machines-token")
