"""What a photo may be, what must be installed, and the sentence for each refusal."""

import re
import shlex
import sys
from enum import Enum
from importlib.util import find_spec

from ..errors import BadFile
from ..text import shipped
from ..text.catalogue import N_, _

LANGUAGES = ("en", "ru")
MEGA = 1_000_000
LARGEST_FILE = 40 * MEGA
# A JPEG is decoded at a fraction of its size. Other formats must fit in memory whole.
MOST_JPEG_PIXELS = 210 * MEGA
MOST_OTHER_PIXELS = 65 * MEGA
SHORTEST_SIDE = 160
_EXTRA_PACKAGES = ("rapidocr", "onnxruntime", "cv2")


class RefusalCause(Enum):
    """Why a photo is refused. Each value is the sentence that tells the player."""

    NO_PICTURE = N_("This file is not a picture that can be read. Use a JPEG, PNG or WebP photo.")
    DAMAGED = N_("This picture is damaged or cut short. Take the photo again.")
    HEAVY_FILE = N_("This file is too large: a photo may be {megabytes} MB at most.")
    TOO_MANY_PIXELS = N_("This picture is too large to read. Take it at the camera's usual size.")
    TOO_SMALL = N_("This picture is too small to show a board.")
    NO_BOARD = N_(
        "No board was found in this picture. Take it from above, with all five rows in view."
    )
    NOT_FIVE_BY_FIVE = N_("The words in this picture do not form a board of five rows of five.")
    OTHER_ALPHABET = N_("These cards seem to be in Greek, which cannot be read. Type the words.")
    NO_TESSERACT = N_(
        "Russian cards need Tesseract, with its Russian data, on the computer that runs "
        "Tableside. On Debian or Ubuntu: sudo apt install tesseract-ocr-rus. "
        "On a Mac: brew install tesseract-lang. On Windows: run the installer from "
        "github.com/UB-Mannheim/tesseract/wiki, and tick Russian under "
        "“Additional language data”. Until then, type the words."
    )
    READER_FAILED = N_("The photo could not be read this time. Try again, or type the words.")
    BUSY = N_("Other photos are being read just now. Try again in a moment.")


class PhotoRefused(BadFile):
    """No board could be read from a photo. The message explains `cause` to the player."""

    def __init__(self, cause: RefusalCause) -> None:
        """Word the refusal in the player's language. Only some sentences name the size limit."""
        super().__init__(_(cause.value, megabytes=LARGEST_FILE // MEGA))
        self.cause = cause


def has_extra() -> bool:
    """Return whether the packages of the optional extra `photo` are installed, importing none.

    The server offers to read photos only if they are.
    """
    try:
        return all(find_spec(package) for package in _EXTRA_PACKAGES)
    except ImportError:
        return False


def pip_install_command(wanted: str) -> str:
    """Return the command that installs `wanted` into this very Python, quoted for the shell."""
    python = sys.executable
    arguments = f"-m pip install {wanted}"
    if sys.platform != "win32":
        return f"{shlex.quote(python)} {arguments}"
    needs_no_quotes = re.fullmatch(r"[\w:\\.-]+", python)
    if needs_no_quotes:
        return f"{python} {arguments}"
    quoted = f'"{python}" {arguments}'
    # PowerShell runs a quoted path only after an &, which Command Prompt refuses.
    return _("{command} (in PowerShell, put & before it)", command=quoted)


def how_to_get_extra() -> str:
    """Return the sentence that tells a user how to install the packages for reading photos."""
    # In a clone pip does not know Tableside, and would look for the name on PyPI.
    requirements = shipped.DATA.parent / "requirements-photo.txt"
    wanted = f'-r "{requirements}"' if requirements.exists() else '"tableside[photo]"'
    return _(
        "Reading a photo needs the extra “photo” on the computer that runs Tableside. "
        "Install it with: {command}",
        command=pip_install_command(wanted),
    )


def require_extra() -> None:
    """Raise ImportError, with advice, unless the packages for reading photos are installed."""
    if not has_extra():
        raise ImportError(how_to_get_extra())
