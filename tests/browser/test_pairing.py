"""Other devices, all of them on loopback: Chromium sends every name there."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from io import BytesIO
from socketserver import BaseRequestHandler, ThreadingTCPServer

import pytest
from PIL import Image
from playwright.sync_api import Error, expect

from engine import duet
from scripts import rig
from ui.server import pairing

from .fingers import settle, tap, wait_until

# The launcher, but any try at a host other than loopback is stopped, and fails the test.
WATCHED_LAUNCHER = """
import sys, launcher

def watch(event, details):
    if event in ("socket.connect", "socket.sendto") and isinstance(details[1], tuple):
        host = details[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = details[0]
    else:
        return
    if host not in ("127.0.0.1", "::1", "localhost"):
        print("OUTSIDE", event, host, flush=True)
        raise OSError("not loopback")

sys.addaudithook(watch)
launcher.main()
"""
# The recipe in docs/devices.md, with a certificate of Caddy's own making.
CADDYFILE = """
{{
    admin off
    skip_install_trust
    auto_https disable_redirects
}}
{url} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:{port} {{
        {options}
    }}
}}
"""
# As nginx does when it is told nothing: the request looks as if it came from this machine.
SAYS_NOTHING = """
        header_up Host {upstream_hostport}
        header_up -X-Forwarded-*
"""
OPEN_SOCKET = """() => new Promise((done) => {
    const socket = new WebSocket(`ws://${location.host}/_stcore/stream`);
    socket.onopen = socket.onerror = (event) => done(event.type);
})"""


@contextmanager
def watched_server(home, *flags):
    with rig.Server(home, [sys.executable, "-c", WATCHED_LAUNCHER, *flags, "--port"]) as server:
        server.there = f"http://{rig.OTHER_DEVICE}:{server.port}"
        yield server
    assert not re.search("OUTSIDE|Traceback", said := server.log.read_text(encoding="utf-8")), said


@contextmanager
def https_proxy(folder, url, server, options):
    (folder / "Caddyfile").write_text(CADDYFILE.format(url=url, port=server.port, options=options))
    own_folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen(["caddy", "run"], cwd=folder, env=os.environ | own_folders) as caddy:
        try:
            assert rig.wait_until_listening(caddy, int(url.rpartition(":")[2]))
            yield
        finally:
            caddy.kill()


@contextmanager
def listening(handler):
    with ThreadingTCPServer(("127.0.0.1", 0), handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listener.server_address[1]}"
        listener.shutdown()


def tunnel_to(server):
    """Passes bytes on unchanged, as SSH does."""

    def pour(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    class Tunnel(BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", server.port)) as far:
                threading.Thread(target=pour, args=[self.request, far], daemon=True).start()
                pour(far, self.request)

    return listening(Tunnel)


def site_of(html):
    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    return listening(Site)


@pytest.fixture
def stranger(page):
    page.context.clear_cookies()
    return page


def type_code(page, code):
    page.get_by_label("Short code").fill(code)
    page.get_by_role("button", name="Pair").click()


def short_code(page, access):
    return page.locator(f".st-key-short-code-{access} strong").inner_text()


def new_duet(games):
    return games.start(duet.Game.new(["Zanzibar", "Bo"])).id


def test_with_lan_a_tablet_pairs_by_typed_code_and_a_television_only_watches(device, games, home):
    game_id = new_duet(games)
    computer, tablet, television = device(), device(), device(1280, 720)
    with watched_server(home, "--lan") as server:
        computer.goto(f"{server.url}/devices")
        code = short_code(computer, "play")
        assert f"/?pair={pairing.secret(home)}" in server.log.read_text(encoding="utf-8")

        assert tablet.goto(f"{server.there}/play?game={game_id}").status == 403
        type_code(tablet, "12")
        expect(tablet.get_by_role("alert")).to_have_text("A code has 6 digits.")
        type_code(tablet, code)
        tap(tablet, "Agent")
        expect(computer.get_by_text("The typed code has paired a device.")).to_be_visible()

        television.goto(server.there)
        type_code(television, code)
        expect(television.get_by_role("alert")).to_contain_text("used")
        type_code(television, short_code(computer, "watch"))
        expect(television.locator(".agents")).to_have_text("1")
        with tablet.expect_request(lambda request: '"tap"' in (request.post_data or "")) as sent:
            tap(tablet, "Agent")
        expect(television.locator(".agents")).to_have_text("2")

        expect(television.locator("button:enabled").filter(visible=True)).to_have_count(0)
        send = "([url, body]) => fetch(url, { method: 'POST', body }).then((a) => a.status)"
        assert television.evaluate(send, [sent.value.url, sent.value.post_data]) == 403
        assert television.evaluate(OPEN_SOCKET) == "error"
        assert television.goto(f"{server.there}/play?game={game_id}").status == 403
        television.goto(f"{server.there}/watch?game=nothing")
        expect(television.get_by_role("alert")).to_contain_text("no game with the id")
        television.get_by_role("link", name="Open the scoreboard").click()
        expect(television.locator(".agents")).to_have_text("2")

        computer.get_by_role("button", name="New code").first.click()
        expect(computer.locator(".short-code")).to_have_count(2)
        computer.get_by_role("button", name="Unpair every device").click()
        expect(computer.get_by_text("Every device is unpaired")).to_be_visible()
        settle(computer)
        tablet.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        type_code(tablet, short_code(computer, "play"))
        tap(tablet, "Agent")
        expect(tablet.locator(".agents")).to_have_text("3")


def try_to_open(page, url):
    """The response, or None while the proxy has yet to load its new certificate."""
    try:
        return page.goto(url)
    except Error:
        return None


@pytest.mark.ci
@pytest.mark.parametrize("options", ["", SAYS_NOTHING], ids=["forwarding", "bare"])
def test_a_game_is_played_through_an_https_proxy(device, games, home, tmp_path, options):
    if not shutil.which("caddy"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Caddy is not installed")
    game_id, url = new_duet(games), f"https://{rig.OTHER_DEVICE}:{rig.free_port()}"
    tablet = device(ignore_https_errors=True)
    with (
        watched_server(home, "--public-url", url) as server,
        https_proxy(tmp_path, url, server, options),
    ):
        link_pattern = re.compile(rf"{url}/\?pair=\w+")
        link = wait_until(tablet, lambda: link_pattern.search(server.log.read_text("utf-8")))
        wait_until(tablet, lambda: any(tmp_path.rglob(f"{rig.OTHER_DEVICE}.json")))  # a certificate
        assert wait_until(tablet, lambda: try_to_open(tablet, url)).status == 403
        tablet.goto(link[0])
        (cookie,) = [c for c in tablet.context.cookies() if c["name"] == "tableside_pairing"]
        assert cookie["secure"] and cookie["httpOnly"]

        tablet.get_by_role("link", name="Devices").click()
        expect(tablet.locator(".qr code").first).to_have_text(link[0])
        tablet.goto(f"{url}/play?game={game_id}")
        assert tablet.evaluate("'wakeLock' in navigator")
        tap(tablet, "Agent", "Assassin")
    assert games.open(game_id).game.outcome


@pytest.mark.parametrize(
    "command",
    [rig.LAUNCHER, [*rig.STREAMLIT_RUN, "streamlit_app.py", "--server.port"]],
    ids=["launcher", "streamlit run"],
)
def test_a_fresh_browser_on_the_machine_needs_no_step(browser, games, home, command):
    game = f"/play?game={new_duet(games)}"
    with rig.Server(home, command) as server:
        for host, path in [("localhost", game), ("127.0.0.1", f"{game}&pair=Ann")]:
            with browser.new_context() as context:
                page, address = context.new_page(), f"http://{host}:{server.port}{path}"
                page.goto(address)
                expect(page.get_by_role("button", name="Zanzibar gives")).to_be_visible()
                assert page.url == address
                assert "tableside_machine" not in page.evaluate("document.cookie")


def test_on_the_machine_the_pairing_page_leads_on_by_itself(stranger, server, games):
    stranger.goto(f"{server.url}/_scoreboard?game={new_duet(games)}", wait_until="commit")
    expect(stranger.locator(".agents")).to_have_text("0")


def test_a_restored_tab_fetches_a_new_cookie(page, server, games):
    """Back takes a page from the browser's cache unasked, as restoring a tab does."""
    page.goto(f"{server.url}/play?game={new_duet(games)}")
    tap(page, "Agent")
    expect(page.locator(".agents")).to_have_text("1")
    page.goto("about:blank")
    page.context.clear_cookies()
    page.go_back()
    tap(page, "Agent")
    expect(page.locator(".agents")).to_have_text("2")


def test_a_page_that_wakes_without_its_cookie_fetches_a_new_one(page, server, games):
    page.goto(f"{server.url}/play?game={new_duet(games)}")
    expect(page.locator(".agents")).to_have_text("0")
    page.context.clear_cookies()
    with page.expect_event("load"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tap(page, "Agent")
    expect(page.locator(".agents")).to_have_text("1")


def test_a_browser_that_blocks_cookies_is_told_so_until_it_allows_them(stranger, server, games):
    # The headless shell has no such setting. So scripts get no cookies, and the one that the
    # second port sends is dropped.
    def drop_cookie(route):
        allowed = {"Allow-Origin": server.url, "Allow-Credentials": "true"}
        route.fulfill(status=204, headers={f"Access-Control-{k}": v for k, v in allowed.items()})

    settings = stranger.context.new_cdp_session(stranger)
    settings.send("Emulation.setDocumentCookieDisabled", {"disabled": True})
    stranger.route(lambda url: not url.startswith(server.url), drop_cookie)
    stranger.goto(f"{server.url}/play?game={new_duet(games)}", wait_until="commit")
    expect(stranger.get_by_role("heading")).to_have_text("Tableside needs cookies")
    expect(stranger.get_by_label("Short code")).to_be_hidden()

    settings.send("Emulation.setDocumentCookieDisabled", {"disabled": False})
    stranger.unroute_all()
    stranger.get_by_role("link", name="Try again").click()
    expect(stranger.locator(".agents")).to_have_text("0")


def test_a_tunnel_gets_the_pairing_page_and_the_terminals_link_opens_it(stranger, games, home):
    game = f"/play?game={new_duet(games)}"
    with rig.Server(home) as server, tunnel_to(server) as tunnel:
        stranger.goto(tunnel + game, wait_until="commit")
        expect(stranger.get_by_text("printed in its terminal")).to_be_visible()
        said = server.log.read_text(encoding="utf-8")
        stranger.goto(tunnel + re.search(rf"{server.url}(/\?pair=\w+)", said)[1])
        stranger.goto(tunnel + game)
        tap(stranger, "Agent")
        expect(stranger.locator(".agents")).to_have_text("1")


def test_a_page_on_another_port_can_neither_fetch_nor_use_the_cookie(stranger, server, games):
    game_id = new_duet(games)
    shell = stranger.request.get(server.url).text()
    door = "http://127.0.0.1:" + re.search(r'"127.0.0.1"\], (\d+)', shell)[1]
    abandon = {"do": "abandon", "seen": 0, "device": "d", "id": "t"}
    post = {
        "method": "POST",
        "body": json.dumps({"address": f"play?game={game_id}", "tap": abandon}),
    }
    fetch = """([url, options]) => fetch(url, { credentials: "include", ...options })
        .then((answer) => answer.status, () => 0)"""
    with site_of("Another program") as other:
        stranger.goto(other)
        for mode in ("cors", "no-cors"):
            assert stranger.evaluate(fetch, [door, {"mode": mode}]) == 0
        assert stranger.context.cookies() == []

        stranger.goto(server.url)
        expect(stranger.get_by_text("Zanzibar").first).to_be_visible()
        stranger.goto(other)
        assert "tableside_machine" not in stranger.evaluate("document.cookie")
        assert stranger.evaluate(fetch, [f"{server.url}/_scoreboard?known=", {}]) == 0
        stranger.evaluate(fetch, [f"{server.url}/_table", post | {"mode": "no-cors"}])
        its_socket = OPEN_SOCKET.replace("${location.host}", f"127.0.0.1:{server.port}")
        assert stranger.evaluate(its_socket) == "error"
    assert not games.open(game_id).abandoned


def test_another_site_cannot_frame_a_game(page, server, games):
    framing = f'<iframe src="{server.url}/play?game={new_duet(games)}"></iframe>'
    with site_of(framing) as site, page.expect_event("requestfailed") as refused:
        page.goto(site)
    assert refused.value.failure == "net::ERR_BLOCKED_BY_RESPONSE"


def test_the_home_screen_gets_a_name_and_icons_paired_or_not(page, server):
    for origin in (f"http://{rig.OTHER_DEVICE}:{server.port}", server.url):
        page.goto(f"{origin}/rules")
        found = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert found["errors"] == [] and found["url"] == f"{origin}/manifest.webmanifest"
        touch_icon = page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    manifest = page.request.get(found["url"]).json()
    assert (manifest["name"], manifest["display"]) == ("Tableside", "fullscreen")
    for icon in [*manifest["icons"], {"src": touch_icon, "sizes": "180x180"}]:
        picture = Image.open(BytesIO(page.request.get(server.url + icon["src"]).body()))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]
