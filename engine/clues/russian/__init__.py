"""Whether two Russian words share a root.

Read `compare.py` first. It compares what `analysis.py` finds out about each word: the dictionary
forms, from pymorphy3, and their roots. `segmentation.py` finds those roots by cutting a word into
the prefixes, roots and suffixes that `morphemes.py` lists.
"""

from .analysis import is_in_dictionary
from .compare import kinship
from .segmentation import possible_stems

__all__ = ["is_in_dictionary", "kinship", "possible_stems"]
