"""The engine's exceptions. Most are *refusals*, whose message is a sentence to show the player."""


class IllegalMove(ValueError):
    """The rules do not allow this move, set-up or edit."""


class StaleTap(IllegalMove):
    """The game has moved on since the screen that was tapped."""


class BadFile(ValueError):
    """A file's content cannot be used."""


class UnknownGame(BadFile):
    """The game with this id cannot be opened: it has no journal, or was deleted."""


class DiskTrouble(OSError):
    """The home folder cannot be read or written just now."""


REFUSALS = (IllegalMove, BadFile, DiskTrouble)


class WordDataMissing(RuntimeError):
    """The clue check needs its word data, which the pocket has not loaded yet.

    This is no refusal: the pocket's worker loads the data, and repeats the request.
    """
