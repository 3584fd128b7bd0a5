"""The one cooperative game of an evening that the poster singles out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .scorecard import Summary

# One game's rows in the history, with every column. What is not known is None or "".
FullRows = Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Highlight:
    """The game that the table will talk about. A subclass adds what one game's panel shows."""

    summary: Summary
    # Why it was chosen, such as "The narrowest Duet". Empty if there was no other to choose.
    heading: str = ""
