"""Refusals. The message of each is a sentence for the player."""


class IllegalMove(ValueError):
    """The rules do not allow this move or set-up."""


class StaleTap(IllegalMove):
    """The game has moved on since the screen that was tapped."""


class BadFile(ValueError):
    """A file's content cannot be used."""


class UnknownGame(BadFile):
    """No journal has this id."""


class DiskTrouble(OSError):
    """The home folder cannot be read or written just now."""


REFUSALS = (IllegalMove, BadFile, DiskTrouble)


class WordDataMissing(RuntimeError):
    """The clue check's word data is not there yet. This is no refusal: a pocket loads it then."""
