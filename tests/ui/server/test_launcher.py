import os
import socket
import subprocess
import sys

import pytest

from scripts.rig import ROOT, free_port


def launch(*arguments):
    command = [sys.executable, ROOT / "launcher.py", *arguments]
    english = os.environ | {"LANGUAGE": "en"}
    return subprocess.run(command, capture_output=True, text=True, timeout=120, env=english)


def test_help_and_version():
    assert "--lan" in launch("--help").stdout
    assert launch("--version").stdout.startswith("Tableside 0.")


@pytest.mark.parametrize("encoding", ["cp866", "cp1252", "ascii"])
def test_russian_help_is_printed_in_any_encoding(encoding):
    env = os.environ | {"LANGUAGE": "ru", "PYTHONIOENCODING": encoding}
    command = [sys.executable, ROOT / "launcher.py", "--help"]
    said = subprocess.check_output(command, env=env, encoding=encoding, timeout=120)
    assert "--lan" in said
    assert ("игр" in said) == (encoding == "cp866")


def test_a_busy_or_impossible_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused = launch("--port", str(busy.getsockname()[1]))
    assert refused.returncode == 1
    assert refused.stderr.endswith(
        "is busy. Is Tableside running already? Choose another with --port.\n"
    )
    assert "from 1 to 65535" in launch("--port", "70000").stderr


def test_a_public_address_with_a_path_gets_a_plain_message():
    refused = launch("--public-url", "https://games.test/tableside")
    assert refused.stderr.endswith("with no path: https://games.test\n")


def test_the_socket_that_streamlit_makes_is_found_and_answers_at_once(home):
    """Fails if Streamlit comes to make its socket later, or of another kind."""
    report = """
import gc, os, socket, sys, launcher
from ui.server import startup
port = int(sys.argv[-1])
def report():
    (server,) = [
        found for found in gc.get_objects()
        if isinstance(found, socket.socket) and found.family == socket.AF_INET
        and found.fileno() > 0 and found.getsockname()[1] == port
    ]
    with socket.create_connection(server.getsockname()):
        server.setblocking(True)
        accepted, _ = server.accept()
        print(bool(accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)), flush=True)
    os._exit(0)
startup.print_greeting = lambda: (gc.unfreeze(), report())
launcher.main()
"""
    command = [sys.executable, "-c", report, "--port", str(free_port())]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.stdout == "True\n", done.stderr
