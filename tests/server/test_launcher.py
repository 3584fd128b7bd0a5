import socket
import subprocess
import sys

from scripts.rig import ROOT


def launch(*arguments):
    command = [sys.executable, ROOT / "launcher.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=30)


def test_help_and_version():
    assert "--lan" in launch("--help").stdout
    assert launch("--version").stdout.startswith("Tableside 0.")


def test_a_busy_or_impossible_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused = launch("--port", str(busy.getsockname()[1]))
    assert refused.returncode == 1
    assert refused.stderr.endswith(
        "is busy. Is Tableside running already? Choose another with --port.\n"
    )
    assert "from 1 to 65535" in launch("--port", "70000").stderr
