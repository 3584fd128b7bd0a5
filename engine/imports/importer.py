"""From a file on disk to its games in the history."""

from pathlib import Path

from ..errors import BadFile
from . import formats, merge
from .reading import Choices


def import_path(path: Path, home: Path, choices: Choices) -> merge.Report:
    try:
        formats.require_size(path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise BadFile(f"Cannot read {path}: {error.strerror}.") from error
    return merge.apply(formats.read(data, choices), home)
