"""Where the first release kept a game's rows from before a change."""

from .change_file import EARLIER as FOLDER

__all__ = ["FOLDER"]
