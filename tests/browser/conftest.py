import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scripts import rig

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    if not rig.find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with rig.chromium() as browser:
        yield browser


@pytest.fixture
def server(browser, home):
    """Newly started for each test, so that every first page is a cold deep link."""
    with rig.Server(home) as server:
        yield server
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.fixture
def device(browser):
    """Makes a screen of its own. None may call an outside host, or meet a script error."""
    contexts, faults = [], []

    def note(request):
        url = urlsplit(request.url)
        if url.scheme.startswith("http") and url.hostname not in ("127.0.0.1", rig.OTHER_DEVICE):
            faults.append(request.url)

    def device(width=1024, height=768, **options):
        usual = {"viewport": {"width": width, "height": height}, "has_touch": True}
        contexts.append(browser.new_context(**usual | options))
        contexts[-1].on("request", note)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        return page

    yield device
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(device):
    return device()


@pytest.fixture
def tablet(device):
    return device(is_mobile=True)
