"""Whether two English words share a root.

Read `compare.py` first. It asks `ancestry.py` which shorter words, its *bases*, each is built on.
Spelling proposes those (`splits.py`), and WordNet (`lexicon.py`) says how far to believe each, as
weighed in `ancestry.py` for affixes and in `compounds.py` for compounds. `lemmas.py` undoes
inflection, and `word_rules.py` reads the lists of affixes and exceptions.
"""

from .compare import kinship
from .lemmas import is_in_dictionary

__all__ = ["is_in_dictionary", "kinship"]
