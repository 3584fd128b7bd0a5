import ast
import re
import sys
from importlib.metadata import packages_distributions

from scripts.rig import ROOT

OURS = {"engine", "ui", "pages", "streamlit_app", "launcher"}


def normal(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_package_that_we_import_is_declared():
    lists = [file for file in ROOT.glob("requirements*.txt") if "dev" not in file.name]
    lines = "\n".join(file.read_text(encoding="utf-8") for file in lists)
    declared = set(map(normal, re.findall(r"^\w[\w.-]*", lines, re.MULTILINE)))
    files = [
        file for name in OURS for file in [*ROOT.glob(f"{name}/**/*.py"), *ROOT.glob(f"{name}.py")]
    ]
    modules = {m for file in files for m in imported_by(file)} - OURS - sys.stdlib_module_names
    providers = packages_distributions()
    assert "streamlit" in modules
    assert [m for m in modules if not declared & set(map(normal, providers.get(m, [m])))] == []
