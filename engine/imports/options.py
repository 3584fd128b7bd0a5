"""What a parser is told besides the file itself."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

# An answer under "title:CN2" names the game that the file calls CN2.
TITLE_PREFIX = "title:"


@dataclass(frozen=True)
class ImportOptions:
    """The user's answers about how to parse a file, and what the history adds to them."""

    # Whether 01/02/2024 is 1 February. With None, the file's other dates decide.
    day_first: bool | None = None
    # The encoding of a text file. With None, it is detected.
    encoding: str | None = None
    # Values for a log's settings, by each setting's key, and games' names under `TITLE_PREFIX`.
    answers: Mapping[str, str] = field(default_factory=dict)
    # The answers given in earlier imports, by the hash of their log's headings.
    remembered_answers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # For each name that a player of the history has or had, all of that player's names. Every name
    # is in the form of `names.key`.
    known_names: Mapping[str, Collection[str]] = field(default_factory=dict)
    # The `columns` argument of `history.import_file`: for a column type, the only headings that
    # have it.
    columns: Mapping[str, Collection[str]] = field(default_factory=dict)
