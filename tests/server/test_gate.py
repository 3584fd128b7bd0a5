import asyncio

import pytest

from engine.storage import pairing
from ui.server.gate import Gate

COOKIE = "tableside_pairing"
ELSEWHERE = "192.0.2.7"  # Only ever a label in a made-up request: nothing is sent.


def ask(kind="http", client=ELSEWHERE, path="/", query="", meanwhile=lambda: None, **headers):
    """The messages that the gate sends, or that reach the app behind it."""
    headers = {"host": "laptop:8501"} | {k.replace("_", "-"): v for k, v in headers.items()}
    scope = {
        "type": kind,
        **({"method": "GET"} if kind == "http" else {}),
        "client": (client, 1),
        "path": path,
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    seen = []

    async def app(scope, receive, send):
        meanwhile()
        seen.append({"type": "app", "got": (await receive())["type"]})

    async def receive():
        return {"type": f"{kind}.receive"}

    async def send(message):
        seen.append(message)

    asyncio.run(Gate(app)(scope, receive, send))
    return seen


def admitted(**request):
    return ask(**request)[0]["type"] == "app"


@pytest.mark.parametrize(
    "path", ["/", "/history", "/_pad/x", "/media/x.zip", "/_stcore/upload_file/a/b"]
)
def test_an_unpaired_device_is_refused_everywhere(home, path):
    pairing.secret(home)
    assert ask(path=path, query="pair=wrong", cookie=f"{COOKIE}=wröng")[0]["status"] == 403
    assert ask("websocket", path=path) == [{"type": "websocket.close", "code": 1008, "reason": ""}]


def test_with_no_secret_yet_an_empty_one_admits_nobody():
    assert not admitted(cookie=f"{COOKIE}=")


def test_this_computer_needs_no_pairing_unless_it_speaks_for_another():
    assert admitted(client="127.0.0.1", host="localhost:8501")
    assert admitted(client="::1", host="[::1]:8501")
    assert not admitted(client=ELSEWHERE, host="localhost:8501")
    assert not admitted(client="127.0.0.1", host="rebound.test")
    assert not admitted(client="127.0.0.1", host="localhost", x_forwarded_for=ELSEWHERE)
    assert not admitted(client="127.0.0.1", host="localhost", origin="http://other.test")


def test_the_code_pairs_and_leaves_the_address(home):
    secret = pairing.secret(home)
    headers = dict(ask(path="/play", query=f"game=x&pair={secret}")[0]["headers"])
    assert headers[b"location"] == b"/play?game=x"
    assert admitted(cookie=headers[b"set-cookie"].decode().split(";")[0])


def test_a_reset_unpairs_and_cuts_open_sockets(home):
    cookie = f"{COOKIE}={pairing.secret(home)}"
    assert ask("websocket", cookie=cookie)[-1]["got"] == "websocket.receive"
    assert (
        ask("websocket", cookie=cookie, meanwhile=lambda: pairing.reset(home))[-1]["got"]
        == "websocket.disconnect"
    )
    assert not admitted(cookie=cookie)
