"""onnxruntime reports home as it is imported, so these tests import a stand-in for it."""

import os
import subprocess
import sys

import pytest

from engine.photo import limits
from scripts.rig import ROOT

STAND_IN = """
import os, sys
print("ORT_DISABLE_TELEMETRY is", os.environ.get("ORT_DISABLE_TELEMETRY"), file=sys.stderr)
sys.exit()
"""
PROGRAMS = {
    "library": "from engine import photo; photo.read_board('any.jpg')",
    "worker": "from engine.photo.worker import PhotoWorker; PhotoWorker().scan(b'', 'en')",
}


@pytest.mark.skipif(not limits.has_extra(), reason="needs the extra photo")
@pytest.mark.parametrize("reader", PROGRAMS)
def test_telemetry_is_off_before_onnxruntime_is_imported(reader, tmp_path):
    (tmp_path / "onnxruntime.py").write_text(STAND_IN)
    env = os.environ | {"PYTHONPATH": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    command = [sys.executable, "-c", PROGRAMS[reader]]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=120)
    assert "ORT_DISABLE_TELEMETRY is 1" in done.stderr
