"""A ruling on a clue that the scorekeeper shows to the table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ShownRuling:
    """Everyone reads it, so it must hold nothing that gives a secret quest away."""

    clue: str
    # "legal", "doubtful" or "illegal".
    status: str
    # The status in words.
    title: str
    reasons: tuple[str, ...]
