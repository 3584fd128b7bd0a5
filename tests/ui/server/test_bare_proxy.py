"""A real server, asked as a proxy asks that rewrites Host and adds no header."""

import json
import re
from contextlib import closing
from http.client import HTTPConnection

import psutil

from engine import duet
from scripts import rig


def ask(port, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as line:
        line.request("POST" if body else "GET", path, body and json.dumps(body), headers)
        answer = line.getresponse()
        return answer.status, answer.read().decode(), answer.getheader("set-cookie")


def test_only_the_second_ports_cookie_opens_games_and_it_outlasts_a_restart(games, home):
    game_id = games.start(duet.Game.new(["Zanzibar", "Bo"])).id
    game = f"play?game={game_id}"
    abandon = {"address": game, "tap": {"do": "abandon", "seen": 0, "device": "d", "id": "t"}}
    with rig.Server(home) as server:
        for path in ("/_stcore/health", "/static/../_scoreboard?known=", f"/{game}", "/"):
            status, page, cookie = ask(server.port, path)
            assert status == 200 or ".." in path
            assert "Zanzibar" not in page and "tableside" not in (cookie or "")
        assert ask(server.port, f"/_scoreboard?game={game_id}&known=")[0] == 403
        assert ask(server.port, "/_table", abandon)[0] == 403
        assert not games.open(game_id).abandoned

        login_port = int(re.search(r'"127.0.0.1"\], (\d+)', page)[1])
        assert ask(login_port, "/") == (403, "", None)
        for origin in ("null", "http://other.test", "http://127.0.0.1:1", f"{server.url}0"):
            assert ask(login_port, "/", Origin=origin) == (403, "", None)
        cookie = ask(login_port, "/", Origin=server.url)[2].partition(";")[0]
        assert cookie.partition("=")[2] not in page
    with server:
        assert ask(server.port, "/_table", abandon, Cookie=cookie)[0] == 200
    assert games.open(game_id).abandoned


def open_ports(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {socket.laddr for socket in sockets if socket.status == psutil.CONN_LISTEN}


def test_the_second_port_is_open_before_any_page_is_asked_for(home):
    with rig.Server(home) as server:
        assert ask(server.port, "/_stcore/health")[0] == 200
        before = open_ports(server)
        login_port = int(re.search(r'"127.0.0.1"\], (\d+)', ask(server.port, "/")[1])[1])
    assert before == {("127.0.0.1", server.port), ("127.0.0.1", login_port)}


def test_behind_a_proxy_there_is_no_second_port(home):
    with rig.Server(home, env={"TABLESIDE_PUBLIC_URL": "https://games.test"}) as server:
        assert ask(server.port, "/")[0] == 403
        assert open_ports(server) == {("127.0.0.1", server.port)}
