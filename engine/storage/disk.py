"""The home folder, its lock, and writes that either happen whole or not at all."""

import errno
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout
from platformdirs import user_data_path

from ..errors import DiskTrouble

HomeLike = str | os.PathLike[str] | None
_PATIENCE_SECONDS = 30
_threads = threading.RLock()


def home_folder(home: HomeLike = None) -> Path:
    chosen = home or os.environ.get("TABLESIDE_HOME") or user_data_path("tableside", False)
    return Path(chosen).expanduser().absolute()


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    """Turn the system's errors into a sentence."""
    try:
        yield
    except DiskTrouble:
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            cause = "the disk is full. Free some space"
        elif isinstance(error, PermissionError) and path.is_file():
            cause = "it is locked or read-only. If a spreadsheet has it open, close it there"
        elif isinstance(error, PermissionError) or error.errno == errno.EROFS:
            cause = "the folder is read-only. Allow writing, or choose another with --home"
        elif isinstance(error, NotADirectoryError | FileExistsError):
            cause = "a file stands where a folder should be. Choose another with --home"
        else:
            cause = (error.strerror or str(error)).lower()
        raise DiskTrouble(f"Cannot {doing} {path}: {cause}.") from error


@cache
def _lock_of(home: Path) -> BaseFileLock:
    return FileLock(home / ".lock", timeout=_PATIENCE_SECONDS)


@contextmanager
def locked(home: Path) -> Iterator[None]:
    """One writer at a time, among threads and processes. A holder may enter again."""
    lock = _lock_of(home)
    with _threads:
        with explained("write to the home folder", home):
            home.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(poll_interval=0.01)
            except Timeout:
                raise DiskTrouble(f"Another Tableside is busy writing to {home}.") from None
        try:
            yield
        finally:
            lock.release()


def read(path: Path) -> bytes:
    """A file that is not there reads as empty."""
    with explained("read", path):
        try:
            return path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return b""


def stamp(path: Path) -> tuple[int, ...] | None:
    """Differs whenever the file has changed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def encode(text: str) -> bytes:
    """Excel takes a CSV file for UTF-8 only if it starts with a byte-order mark."""
    return text.encode("utf-8-sig")


def replace(path: Path, data: bytes) -> None:
    """Call with the lock held."""
    draft = path.with_name(f".{path.name}.new")
    with explained("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    _sync_folder(path.parent)


def replace_all(files: dict[Path, bytes]) -> None:
    """Write several files in order. If one fails, those before it are put back."""
    done: list[tuple[Path, bytes | None]] = []
    try:
        for path, data in files.items():
            before = read(path) if path.exists() else None
            replace(path, data)
            done.append((path, before))
    except OSError:
        for path, before in reversed(done):
            with suppress(OSError):
                path.unlink() if before is None else replace(path, before)
        raise


def append(path: Path, data: bytes) -> None:
    with explained("write", path), path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while data:
                data = data[file.write(data) :]
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)
            raise


def move(path: Path, target: Path) -> None:
    with explained("move", path):
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows cannot open a folder, and does not need to."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
