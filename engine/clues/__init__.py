"""The clue check: rules on a clue of either game, by word roots in English and Russian.

Read `verdict.py` first: each rule yields findings, and they add up to one verdict.

- `duet/` and `two_words/` hold each game's rules, in `rules.py`.
- `root_rule.py` is the rule that both games share. It asks `roots.py` how two words are related,
  which hands them to `english/` or `russian/`.
- `words.py` cuts typed text into words, and `spelling.py` normalises them.
"""

from .duet.rules import check_duet
from .root_rule import compare
from .two_words.rules import check_two_words
from .verdict import Ruling, Verdict

__all__ = ["Ruling", "Verdict", "check_duet", "check_two_words", "compare"]
