"""Looking a word up in the WordNet extract, which stays a sorted run of unparsed lines."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from .word_data import once, read_lines


class Headword(NamedTuple):
    classes: str = ""
    is_everyday: bool = False
    is_name: bool = False
    begins_compounds: bool = False
    ends_compounds: bool = False
    # The bases that WordNet bears out, by a derivation link or by meaning.
    bases: tuple[str, ...] = ()
    irregular_of: tuple[str, ...] = ()
    # The parts for which WordNet has weaker evidence. It counts where the spelling convinces too.
    hinted_parts: tuple[str, ...] = ()


@once
def lines() -> tuple[str, ...]:
    # The garbage collector skips a tuple of strings, and would walk a list on every full pass.
    return tuple(read_lines("english_wordnet.tsv"))


@lru_cache(maxsize=20_000)
def entry(word: str) -> Headword:
    index = bisect_left(lines(), word + "\t")
    if index == len(lines()) or not lines()[index].startswith(word + "\t"):
        return Headword()
    _, flags, bases, irregular_of, hinted_parts, *_ = (lines()[index] + "\t\t\t").split("\t")
    return Headword(
        flags.rstrip("*!<>"),
        "*" in flags,
        "!" in flags,
        "<" in flags,
        ">" in flags,
        tuple(bases.split()),
        tuple(irregular_of.split()),
        tuple(hinted_parts.split()),
    )


def classes(word: str) -> str:
    return entry(word).classes
