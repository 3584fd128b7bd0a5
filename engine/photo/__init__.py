"""Reading Duet's board from a photo of the table.

Read `scanning.py` first: it calls each step from the file's bytes to the 25 words. `worker.py` runs
that in a separate process for the server, and `limits.py` says why a photo may be refused.
The large packages (NumPy, OpenCV, onnxruntime) are imported only when a photo is first read.
"""

import os
from pathlib import Path

from .limits import LANGUAGES, LARGEST_FILE, PhotoRefused, RefusalCause, require_extra

__all__ = ["read_board"]

# Without this, importing onnxruntime writes a device id and reports to Microsoft. Whatever reads
# a photo, the worker too, imports this package first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def read_board(path: str | os.PathLike[str], language: str = "en") -> list[str]:
    """Return a board's 25 words, row by row as the photo shows them.

    A covered or unreadable card is "". `language` is "en" for any cards in Latin letters, or "ru".
    Raises ValueError, with the cause, if there is no board to read, and ImportError without the
    extra `photo`.
    """
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}")
    require_extra()
    from .readers import has_tesseract
    from .scanning import scan_photo

    if language == "ru" and not has_tesseract():
        raise PhotoRefused(RefusalCause.NO_TESSERACT)
    with Path(path).open("rb") as file:
        # One byte beyond the limit is enough to have a larger file refused.
        content = file.read(LARGEST_FILE + 1)
    return [card.word for card in scan_photo(content, language).cards]
