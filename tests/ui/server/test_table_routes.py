import asyncio
import json

import pytest
from starlette.requests import Request

from ui.server import table_routes

TAP = {"do": "undo", "device": "d", "id": "t"}


def post(body):
    async def receive():
        return {"type": "http.request", "body": body}

    response = asyncio.run(table_routes.serve_request(Request({"type": "http"}, receive)))
    return json.loads(response.body)


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"\xff", b"[" * 9999, b'{"typed": {"clue": 3}}', b'{"tap": {}}', b'{"photo": 1}'],
    ids=["empty", "a list", "bytes", "deep", "not text", "unsigned", "unknown part"],
)
def test_a_bad_request_gets_a_sentence(body):
    assert post(body) == {"notice": "That tap was not understood. Reload the page."}


def test_a_long_request_is_refused():
    assert "too long" in post(b" " * 100_000)["notice"]


def test_a_fault_of_ours_answers_the_tap_so_that_it_holds_up_no_other(monkeypatch, caplog):
    monkeypatch.setattr(table_routes, "answer", lambda request, host: 1 / 0)
    assert "fault of its own" in post(json.dumps({"tap": TAP}).encode())["notice"]
    assert "ZeroDivisionError" in caplog.text
