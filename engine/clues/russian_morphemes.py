"""The Russian prefixes, roots, suffixes and endings of `data/words/`, each with its cost."""

from typing import NamedTuple

from .word_data import once, read_lines, read_yaml

# By length: of two roots that fit, the longer is the less likely to fit by chance.
_ROOT_COST = {1: 4.0, 2: 3.2, 3: 2.4, 4: 2.1, 5: 2.0, 6: 1.9, 7: 1.8, 8: 1.7}
LONG_ROOT_COST = 1.6
_SOFTENED_COST = 0.6


class Shape(NamedTuple):
    """One spelling of a root, for all words or only for those in which `pattern` is found."""

    root: str
    pattern: str
    cost: float


class Morphemes(NamedTuple):
    prefixes: dict[str, float]
    suffixes: dict[str, float]
    shaky_last_suffixes: frozenset[str]
    borrowed_suffixes: frozenset[str]
    inner_suffixes: frozenset[str]
    first_parts: frozenset[str]
    joints: dict[str, float]
    endings: dict[str, frozenset[str]]
    shapes: dict[str, list[Shape]]


@once
def morphemes() -> Morphemes:
    affixes = read_yaml("russian_affixes.yaml")

    def priced(kind: str) -> dict[str, float]:
        dearest_first = sorted(affixes[kind].items(), reverse=True)
        return {affix: cost for cost, row in dearest_first for affix in row.split()}

    entries = " ".join(read_lines("russian_roots.txt")).split()
    return Morphemes(
        priced("prefixes"),
        priced("suffixes"),
        frozenset(affixes["shaky_last_suffixes"].split()),
        frozenset(affixes["borrowed_suffixes"].split()),
        frozenset(affixes["inner_suffixes"].split()),
        frozenset(affixes["first_parts"].split()),
        priced("joints"),
        {
            kind: frozenset(ending.strip("-") for ending in row.split())
            for kind, row in affixes["endings"].items()
        },
        _shapes(entries, affixes["alternations"]),
    )


def _shapes(entries: list[str], alternations: dict[str, str]) -> dict[str, list[Shape]]:
    listed: dict[str, list[Shape]] = {}
    softened: dict[str, list[Shape]] = {}
    for entry in entries:
        for spelling in entry.rstrip("+*").split("/"):
            shape, _, pattern = spelling.partition("~")
            cost = _ROOT_COST.get(len(shape), LONG_ROOT_COST)
            listed.setdefault(shape, []).append(Shape(entry, pattern, cost))
            last = shape[-2:] if shape[-2:] in alternations else shape[-1]
            if last in alternations and not pattern and len(shape) > 2:
                for soft in alternations[last].split():
                    variants = softened.setdefault(shape.removesuffix(last) + soft, [])
                    variants.append(Shape(entry, "", cost + _SOFTENED_COST))
    for shape, variants in softened.items():
        if all(known.pattern for known in listed.setdefault(shape, [])):
            listed[shape] += variants
    return listed
