import subprocess
import sys
from types import SimpleNamespace

import pytest

from engine.photo import limits
from ui import notebook

with_sh = pytest.mark.skipif(sys.platform == "win32", reason="its stand-ins are shell scripts")


def stand_in(path, script):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


@pytest.mark.parametrize(
    ("python", "advice"),
    [
        (r"C:\Users\Аня\.venv\python.exe", r"C:\Users\Аня\.venv\python.exe -m pip install {}"),
        (
            r"C:\Ann Lee\python.exe",
            r'"C:\Ann Lee\python.exe" -m pip install {} (in PowerShell, put & before it)',
        ),
    ],
)
def test_on_windows_the_advice_suits_both_shells(python, advice, monkeypatch):
    monkeypatch.setattr(limits, "sys", SimpleNamespace(platform="win32", executable=python))
    listed = limits.shipped.DATA.parent / "requirements-photo.txt"
    assert limits.how_to_get_extra().endswith(": " + advice.format(f'-r "{listed}"'))
    monkeypatch.setattr(notebook, "find_spec", lambda name: None)
    with pytest.raises(SystemExit) as refusal:
        notebook.open_in_jupyterlab()
    assert refusal.value.code.endswith(": " + advice.format("jupyterlab"))


@with_sh
def test_elsewhere_the_advice_runs_in_the_shell(tmp_path, monkeypatch):
    python = tmp_path / "Ann's $games" / "python"
    stand_in(python, 'echo "$@"')
    monkeypatch.setattr(sys, "executable", str(python))
    said = subprocess.check_output(
        limits.pip_install_command('"tableside[photo]"'), shell=True, text=True
    )
    assert said == "-m pip install tableside[photo]\n"


@with_sh
@pytest.mark.skipif(not limits.has_extra(), reason="needs the extra photo")
@pytest.mark.parametrize(
    ("variable", "folder"), [("ProgramFiles", ""), ("LOCALAPPDATA", "Programs")]
)
def test_tesseract_is_found_where_its_installer_puts_it(variable, folder, tmp_path, monkeypatch):
    from engine.photo.readers import has_tesseract

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv(variable, str(tmp_path))
    assert not has_tesseract()
    stand_in(tmp_path / folder / "Tesseract-OCR" / "tesseract.exe", "echo eng rus")
    assert has_tesseract()
