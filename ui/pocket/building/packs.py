"""The Python that a pocket runs: ours, its libraries, and the word data."""

import gzip
import json
import shutil
from collections.abc import Iterable
from importlib import metadata, util
from pathlib import Path

from engine.text import catalogue, shipped
from ui.table import templates

ROOT = shipped.DATA.parent
# Pure Python, or with a pure stand-in for what is not. They come from this installation.
_LIBRARIES = ["jinja2", "markupsafe", "babel", "yaml", "dateutil", "defusedxml"]
# dateutil 2.9 stands on six, and brings it. Later ones do not.
_LIBRARIES += filter(util.find_spec, ["six"])
_FOR_WORDS = ("pymorphy3", "dawg_python", "pymorphy3_dicts_ru")
_OURS = ("engine", "ui/table", "ui/pocket/screens")
_NOWHERE = ("__pycache__", "*.so", "*.pyd", "*.c", "*.pyi", "*.tar.gz", "locale-data", "messages")
# pymorphy3 is not asked which reading is likeliest, and the page has the scripts and the icons.
_UNUSED = ("p_t_given_w.intdawg", "client", "icons")


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, ignore=shutil.ignore_patterns(*_NOWHERE, *_UNUSED))
    else:
        shutil.copyfile(source, target)


def installed(module: str) -> Path:
    found = util.find_spec(module)
    assert found and found.origin
    return Path(found.origin).parent if found.submodule_search_locations else Path(found.origin)


def _copy_libraries(modules: Iterable[str], tree: Path) -> None:
    for source in map(installed, modules):
        _copy(source, tree / source.name)


def lay_out_app(tree: Path) -> None:
    _copy_libraries(_LIBRARIES, tree)
    for code in {"root", *catalogue.languages(), *(c.split("_")[0] for c in catalogue.languages())}:
        name = f"locale-data/{code}.dat"
        _copy(installed("babel") / name, tree / "babel" / name)
    modules = ("ui/__init__.py", "ui/pocket/__init__.py", "ui/pocket/host.py")
    for source in [*(ROOT / name for name in (*_OURS, *modules)), *shipped.DATA.glob("*.yaml")]:
        _copy(source, tree / source.relative_to(ROOT))
    templates.compile_into(tree / templates.COMPILED.relative_to(ROOT))
    for source in list(tree.glob("ui/**/*.html")):
        source.unlink()
    (locale := tree / "data/locale").mkdir()
    for code in catalogue.languages()[1:]:
        (locale / f"{code}.mo").write_bytes(catalogue.compiled(code))


def lay_out_words(tree: Path) -> None:
    _copy_libraries(_FOR_WORDS, tree)
    _copy(shipped.DATA / "words", tree / "data/words")


def files_in(tree: Path) -> dict[str, bytes]:
    paths = sorted(path for path in tree.rglob("*") if path.is_file())
    return {path.relative_to(tree).as_posix(): path.read_bytes() for path in paths}


def packed(tree: Path) -> bytes:
    """A line of names and sizes, then the files. A browser unpacks gzip itself, but not a zip."""
    files = files_in(tree)
    sizes = json.dumps([[name, len(data)] for name, data in files.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), 6, mtime=0)


def licences() -> str:
    """Of all that is the work of others, whose terms ask that they go with every copy."""
    providers = metadata.packages_distributions()
    names = {name for module in (*_LIBRARIES, *_FOR_WORDS) for name in providers[module]}
    # Those that do not come with what they cover are kept here.
    kept = sorted(Path(__file__).with_name("licences").glob("*.txt"))
    kept.append(shipped.DATA / "words/LICENSE-wordnet.txt")
    parts = [path.read_text(encoding="utf-8") for path in kept]
    for package in map(metadata.distribution, sorted(names)):
        about = package.metadata
        terms = about.get_all("License-Expression") or about.get_all("License") or []
        files = (file for file in package.files or () if file.name.startswith("LICEN"))
        texts = [file.read_text(encoding="utf-8") for file in files]
        parts.append("\n\n".join([f"{package.name} {package.version}", *terms, *texts]))
    return f"\n\n{'=' * 72}\n\n".join(parts)
