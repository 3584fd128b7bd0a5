from .duet.parsing import parse_clue as read_clue
from .duet.parsing import parse_clue_number as read_number
from .duet.parsing import validate_clue_number as checked_number

__all__ = [
    "checked_number",
    "read_clue",
    "read_number",
]
