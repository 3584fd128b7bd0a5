"""Is that clue allowed? The clue rules of both games, with roots in English and Russian."""

from .duet_rules import check_duet
from .root_rule import compare
from .two_words_rules import check_two_words
from .verdict import Ruling, Verdict

__all__ = ["Ruling", "Verdict", "check_duet", "check_two_words", "compare"]
