"""Fetching Pyodide from npm, and compiling the pocket's Python with it.

Bytecode suits one version of Python alone, so this computer's own cannot do the compiling.
"""

import shutil
import subprocess
from pathlib import Path

from engine.errors import BadFile
from engine.text.catalogue import _

# Some releases have broken on iOS, so a new one is tried before it is taken.
VERSION = "314.0.8"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
STANDARD_LIBRARY = "python_stdlib.zip"
_ERROR_LINES_SHOWN = 6


def _run(program: str, *arguments: str | Path, folder: Path) -> None:
    """Run node or npm in a folder. Raises BadFile, for the user, if it is missing or fails."""
    executable = shutil.which(program)
    if not executable:
        raise BadFile(
            _(
                "The pocket edition is built with Node.js 18 or newer and its npm, but {program} "
                "is not installed. Get both from nodejs.org.",
                program=program,
            )
        )
    process = subprocess.run(
        [executable, *arguments],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if process.returncode:
        output = (process.stdout + process.stderr).strip()
        last_lines = output.splitlines()[-_ERROR_LINES_SHOWN:]
        failure = _("{program} could not prepare Pyodide {version}. It said:")
        raise BadFile("\n".join([failure.format(program=program, version=VERSION), *last_lines]))


def fetch_pyodide(folder: Path) -> Path:
    """Install Pyodide from npm under `folder`, and return the folder that holds its files."""
    folder.mkdir(parents=True, exist_ok=True)
    options = ("--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
    _run("npm", "install", "--prefix", ".", *options, f"pyodide@{VERSION}", folder=folder)
    return folder / "node_modules" / "pyodide"


def compile_all(pyodide_folder: Path, folder: Path) -> None:
    """Replace each Python module under `folder` with its bytecode for Pyodide."""
    _run("node", Path(__file__).with_name("compile.mjs"), pyodide_folder, folder, folder=folder)
    for source in list(folder.rglob("*.py")):
        source.unlink()
