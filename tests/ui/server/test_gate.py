import json
import re
import time
from functools import partial

import asking
import pytest
from asking import ELSEWHERE

from ui.server import loopback_login, pairing, proxy, short_codes
from ui.server.gate import SCOREBOARD_PATH, Gate
from ui.server.pairing import Access

ask = partial(asking.ask, Gate)
SOCKET = None
PUBLIC = "https://games.test"
PRIVATE = ["/", "/history", "/_table", "/_table/photo", "/media/x.zip", "/_stcore/upload_file/a/b"]


def cookie_for(home, access):
    return ask(f"/?pair={pairing.token(home, access)}").cookie


def type_in(code, then="/", **request):
    return ask(f"/_pair?then={then}", "POST", body=f"code={code}".encode(), **request)


def other_than(*codes):
    return next(n for n in ("000000", "000001", "000002") if n not in [c.digits for c in codes])


@pytest.mark.parametrize("path", [*PRIVATE, "/watch", SCOREBOARD_PATH])
def test_an_unpaired_device_is_refused_everywhere(home, path):
    pairing.secret(home)
    assert ask(f"{path}?watch&pair=wrong", cookie="tableside_pairing=wröng").status == 403
    assert ask(path, SOCKET).status == 1008


def test_with_no_secret_yet_an_empty_one_admits_nobody(home):
    assert ask("/watch?pair=", cookie="tableside_pairing=; tableside_watching=").status == 403
    assert not home.exists()


def test_this_computers_cookie_holds_only_where_it_speaks_for_no_other(monkeypatch):
    table = partial(
        ask, "/_table", "POST", cookie=f"{loopback_login.COOKIE}={loopback_login.token()}"
    )
    here = partial(table, client="127.0.0.1")
    assert here(host="localhost:8501").passed
    assert table(client="::1", host="[::1]:8501").passed
    assert not table(client=ELSEWHERE, host="localhost:8501").passed
    assert not here(host="localhost", cookie=f"{loopback_login.COOKIE}=wrong").passed
    assert not here(host="localhost", cookie=f"tableside_pairing={loopback_login.token()}").passed
    assert not here(host="rebound.test").passed
    assert not here(host="[malformed").passed
    assert not here(host="localhost", x_forwarded_for=ELSEWHERE).passed
    assert not here(host="localhost", origin="http://other.test").passed
    assert not here(host="localhost:8501", origin="http://localhost:3000").passed
    monkeypatch.setenv(proxy.VARIABLE, PUBLIC)
    assert not here(host="localhost:8501").passed


def test_loopback_alone_gets_only_what_holds_no_game():
    here = partial(ask, client="127.0.0.1", host="localhost:8501")
    for path in ("/", "/play?game=x", "/static/js/index.js", "/_stcore/health"):
        assert here(path).passed
        assert here(path, "POST").status == 403 and here(path, SOCKET).status == 1008
    for path in (*PRIVATE[2:], SCOREBOARD_PATH, "/_stcore/stream", "/_stcore/metrics", "/_pair"):
        assert here(path).status == 403 and here(path, SOCKET).status == 1008


@pytest.mark.parametrize("then", ["//other.test", "/%09/other.test", "javascript:1", "</script>"])
def test_the_pairing_pages_script_leads_to_no_other_host(then):
    page = ask(f"/_pair?then={then}", client="127.0.0.1", host="localhost:8501").text
    *_, onward = json.loads(re.search(r"apply\(null, (.*)\);", page)[1])
    assert re.fullmatch(r"/[\w%][\w%/.:]*", onward)


@pytest.mark.parametrize(
    "way",
    [
        {"client": "127.0.0.1", "host": "localhost:9000"},
        {"client": "172.17.0.1", "host": "localhost:8501"},
        {"client": "127.0.0.1", "host": "games.test", "x_forwarded_for": ELSEWHERE},
    ],
    ids=["tunnel", "container", "forwarded port"],
)
def test_the_pairing_page_always_mentions_the_terminals_link(way):
    assert "the link that Tableside printed in its terminal" in ask("/_pair", **way).text


def test_the_link_pairs_and_leaves_the_address(home):
    welcome = ask(f"/play?game=x&pair={pairing.secret(home)}")
    assert welcome.headers["location"] == "/play?game=x"
    assert "Secure" not in welcome.headers["set-cookie"]
    assert ask(cookie=welcome.cookie).passed


def test_a_reset_unpairs_everything_and_cuts_open_sockets(home):
    tablet, television = cookie_for(home, Access.PLAY), cookie_for(home, Access.WATCH)
    old = pairing.secret(home)
    code = short_codes.issue(old)
    assert ask("/", SOCKET, cookie=tablet).received == "websocket.receive"
    cut = ask("/", SOCKET, cookie=tablet, meanwhile=lambda: pairing.reset(home))
    assert cut.received == "websocket.disconnect"
    assert ask(cookie=tablet).status == ask("/watch", cookie=television).status == 403
    assert type_in(code.digits).status == 403
    assert "no longer pairs" in ask(f"/?pair={old}").text


def test_a_television_gets_the_scoreboard_and_nothing_else(home):
    welcome = ask(f"/history?pair={pairing.token(home, Access.WATCH)}")
    assert welcome.headers["location"] == "/watch"
    assert pairing.secret(home) not in welcome.cookie
    television = partial(ask, cookie=welcome.cookie)
    assert television("/watch?game=x").passed == SCOREBOARD_PATH
    assert television("/watch?game=x&known=1").passed == SCOREBOARD_PATH
    assert [path for path in PRIVATE if television(path).status != 403] == []
    assert [path for path in PRIVATE if television(f"{path}?watch").passed] == []
    assert television("/_table", "POST").status == television("/watch", "POST").status == 403
    for address in ("/_stcore/stream", "/watch", "/_table"):
        assert television(address, SOCKET).status == 1008
    assert not ask(cookie=welcome.cookie.replace("watching", "pairing")).passed


def test_a_tablet_that_scans_the_televisions_code_stays_a_tablet(home):
    both = f"{cookie_for(home, Access.PLAY)}; {cookie_for(home, Access.WATCH)}"
    assert ask("/_table", "POST", cookie=both).passed


def test_under_half_only_a_right_token_is_let_through(home):
    token = pairing.side_token(home, "x", 0)
    assert ask(f"/half/x/0/{token}?grid").passed
    assert ask(f"/half/x/0/{token}", "POST").status == 403
    assert ask(f"/half/x/0/{token}", SOCKET).status == 1008
    for rest in ("", "/", "/x", f"/x/1/{token}", f"/y/0/{token}", f"/x/0/{token}/", "/x/0/é"):
        assert ask(f"/half{rest}").status == 403
    assert ask(f"/half/x/{'9' * 5000}/{token}").status == 403


def test_the_manifest_and_icons_need_no_cookie():
    assert ask("/manifest.webmanifest").passed and ask("/apple-touch-icon.png").passed


def test_a_typed_code_pairs_once_and_leads_on(home):
    code = short_codes.issue(pairing.secret(home))
    welcome = type_in(code.spaced.replace(" ", "+"), then="/history")
    assert welcome.headers["location"] == "/history"
    assert ask(cookie=welcome.cookie).passed
    assert "wrong, used or too old" in type_in(code.digits).text
    assert type_in(code.digits, cookie=welcome.cookie).status == 303


def test_a_typed_code_leads_to_no_other_host(home):
    code = short_codes.issue(pairing.secret(home))
    assert type_in(code.digits, then="//other.test").headers["location"] == "/other.test"


def test_a_typed_code_expires(home, monkeypatch):
    code, later = short_codes.issue(pairing.secret(home)), time.time() + 601
    monkeypatch.setattr(time, "time", lambda: later)
    assert type_in(code.digits).status == 403
    assert type_in(short_codes.issue(pairing.secret(home)).digits).status == 303


@pytest.mark.parametrize(("misses", "status"), [(4, 303), (5, 403)])
def test_five_wrong_tries_end_every_code(home, misses, status):
    codes = [short_codes.issue(pairing.token(home, a)) for a in (Access.PLAY, Access.WATCH)]
    for _ in range(misses):
        assert type_in(other_than(*codes)).status == 403
    assert [type_in(code.digits).status for code in codes] == [status, status]


def test_a_slip_or_an_overlong_form_costs_no_try(home):
    code = short_codes.issue(pairing.secret(home))
    for slip in ("", "12", "abcdef", "%ff", "1234567", code.digits + "+" * 2000):
        assert "A code has 6 digits." in type_in(slip).text
    assert type_in(code.digits).status == 303


def test_behind_a_proxy_even_loopback_must_pair(home, monkeypatch):
    monkeypatch.setenv(proxy.VARIABLE, PUBLIC)
    bare_proxy = partial(ask, client="127.0.0.1", host="127.0.0.1:8501")
    assert bare_proxy().status == 403
    welcome = bare_proxy(f"/?pair={pairing.secret(home)}")
    assert "Secure" in welcome.headers["set-cookie"]
    assert bare_proxy("/", SOCKET, cookie=welcome.cookie, origin=PUBLIC).host == "games.test"
    assert not bare_proxy("/", SOCKET, cookie=welcome.cookie, origin="https://other.test").passed
    directly = ask(f"/?pair={pairing.secret(home)}")
    assert "Secure" not in directly.headers["set-cookie"]
