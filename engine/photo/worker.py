"""Reading photos in a process of its own, for a server that must go on answering taps.

The packages' import, their memory and their crashes all stay there. It runs at a low priority,
and ends when it has been idle for a while or when its parent goes.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from .findings import Scan
from .limits import Cause, PhotoRefused

_IDLE_SECONDS = 600
_LONGEST_READING_SECONDS = 120
_NICENESS = 5

# `multiprocessing` would run the parent's main script again, and that is Streamlit's.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Worker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline: threading.Timer | None = None

    def warm_up(self) -> None:
        """Start loading the networks while the player is still aiming the camera."""
        if self._lock.acquire(blocking=False):
            try:
                with suppress(OSError):  # `scan` will meet it again, and say so.
                    self._running_for(_IDLE_SECONDS)
            finally:
                self._lock.release()

    def scan(self, content: bytes, language: str) -> Scan:
        """Blocks, and reads one photo at a time."""
        with self._lock:
            try:
                process = self._running_for(_LONGEST_READING_SECONDS)
                assert process.stdin and process.stdout
                pickle.dump((content, language), process.stdin)
                process.stdin.flush()
                answer: Scan | Cause = pickle.load(process.stdout)
                self._running_for(_IDLE_SECONDS)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                answer = Cause.READER_FAILED
        if isinstance(answer, Cause):
            raise PhotoRefused(answer)
        return answer

    def stop(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError), process:  # Leaving it closes the pipes and reaps the process.
                pass

    def _running_for(self, seconds: float) -> subprocess.Popen[bytes]:
        if self._deadline:
            self._deadline.cancel()
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl+C is for the server. This ends when its pipe does.
            )
        self._deadline = threading.Timer(seconds, self._process.terminate)
        self._deadline.daemon = True
        self._deadline.start()
        return self._process


def serve() -> None:
    # Whatever a library prints must not land among the answers.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if sys.platform != "win32":
        os.nice(_NICENESS)
    from . import readers

    readers.load()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), answers)


def _answer(content: bytes, language: str) -> Scan | Cause:
    from .scanning import scan

    try:
        return scan(content, language)
    except PhotoRefused as refusal:
        return refusal.cause
    except Exception:
        logging.getLogger(__name__).exception("A photo could not be read")
        return Cause.READER_FAILED
