"""Rebuild `data/words/english_wordnet.tsv` from WordNet 3.0.

    python -m scripts.build_word_data [folder of WordNet's files]

The default folder is where Debian's `wordnet-base` package puts them. Run this again after
changing the affixes in `english_rules.yaml`: it records which of their splits WordNet bears out.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.clues.english.splits import WordSplit, find_splits, undo_inflection
from engine.clues.english.word_rules import Formation, word_rules
from engine.clues.spelling import common_prefix_length
from engine.clues.word_data import FOLDER

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
DERIVATION_POINTERS = {"+", "\\", "<"}
NEIGHBOUR_POINTERS = {"@", "@i", "!", "&", "=", "^", "#p", "%p", "#m", "$"}
FEWEST_COMPOUNDS = 4
# A word in more definitions than this says too little about meaning.
MOST_DEFINITIONS = 110
# The same for a hint, which needs only one such word, but counts only beside a convincing spelling.
MOST_DEFINITIONS_FOR_A_HINT = 250
# WordNet files each noun by the kind of thing that it names. These files are the narrow ones:
# animals, artefacts, the body, food, people, plants and substances.
NARROW_KINDS = {5, 6, 8, 13, 18, 20, 27}
NEGATING_AFFIX = re.compile("^(un|non|anti)|less$")
NEGATIONS = {"not", "no", "never", "without", "lacking", "devoid", "impossible", "incapable"}
HEADER = """\
# Extracted from WordNet 3.0, Copyright 2006 by Princeton University: see LICENSE-wordnet.txt.
# Built by scripts/build_word_data.py. Sorted, one word a line, with tab-separated columns:
# word; classes (nvar) and marks (* in everyday use, ! only a name, < > begins, ends compounds);
# the bases that WordNet bears out; the words of which it is an irregular form; the parts that
# WordNet only hints at.
"""


class Synset(NamedTuple):
    words: list[str]
    # The symbol, the target synset, and the two words it joins (from 1; 0 is the whole synset).
    pointers: list[tuple[str, str, int, int]]
    definition: str
    kind: int


def read_synsets(folder: Path) -> Iterator[tuple[str, Synset]]:
    for word_class, name in FILES.items():
        for line in (folder / f"data.{name}").read_text(encoding="latin-1").splitlines():
            if line.startswith(" "):
                continue
            head, _, gloss = line.partition(" | ")
            fields = head.split()
            end = 4 + 2 * int(fields[3], 16)
            words = [re.sub(r"\(.*", "", word) for word in fields[4:end:2]]
            pointers = []
            for start in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
                symbol, offset, target_class, ends = fields[start : start + 4]
                target = target_class.replace("s", "a") + offset
                pointers.append((symbol, target, int(ends[:2], 16), int(ends[2:], 16)))
            definition = gloss.partition('"')[0]
            yield word_class + fields[0], Synset(words, pointers, definition, int(fields[1]))


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets = dict(read_synsets(folder))
        self.senses: dict[str, list[str]] = defaultdict(list)
        self.lower_case: set[str] = set()
        self.phrases: set[tuple[str, ...]] = set()
        for key, synset in self.synsets.items():
            for word in synset.words:
                self.phrases.add(tuple(re.split("[_-]", word)))
                # Abbreviations would be found inside every other word.
                if word.isalpha() and (not word.isupper() or len(word) > 3):
                    self.senses[word.lower()].append(key)
                    if word.islower():
                        self.lower_case.add(word)
        counted = (folder / "cntlist.rev").read_text(encoding="latin-1").splitlines()
        self.tagged = {line.partition("%")[0] for line in counted}
        self.irregular: dict[str, set[str]] = defaultdict(set)
        for name in FILES.values():
            for line in (folder / f"{name}.exc").read_text(encoding="latin-1").splitlines():
                form, *bases = line.split()
                # “feed” is listed as its own form, to keep it from being read as fee + d.
                if form.isalpha() and form not in bases:
                    self.irregular[form] |= {b for b in bases if b in self.senses}
        self.links = self._links()
        self.lemmas = cache(self._lemmas)
        self.context = cache(self._context)
        self.classes = cache(self._classes)
        self.bases = cache(self._bases)
        self.uses = Counter(
            word for synset in self.synsets.values() for word in self.words_in(synset.definition)
        )

    def _classes(self, word: str) -> str:
        found = {key[0] for key in self.senses.get(word, ())}
        return "".join(word_class for word_class in FILES if word_class in found)

    def part_classes(self, word: str) -> str:
        """An irregular form has no class of its own, but can be a part: air + borne."""
        return self.classes(word) or ("-" if self.irregular.get(word) else "")

    def _links(self) -> dict[str, set[str]]:
        """WordNet's derivation links, kept where the two words also look related."""
        links = defaultdict(set)
        for synset in self.synsets.values():
            for symbol, target, source_index, target_index in synset.pointers:
                if symbol in DERIVATION_POINTERS and source_index:
                    a = synset.words[source_index - 1].lower()
                    b = self.synsets[target].words[target_index - 1].lower()
                    if a != b and a in self.senses and b in self.senses and look_related(a, b):
                        links[a].add(b)
                        links[b].add(a)
        return links

    def _lemmas(self, word: str) -> frozenset[str]:
        if word in self.senses and not word.endswith(("s", "ed", "ing")):
            return frozenset({word})
        return frozenset(
            {word, *self.irregular.get(word, ()), *undo_inflection(word, self.classes)}
        )

    def words_in(self, text: str) -> set[str]:
        return {lemma for word in re.findall("[a-z]+", text.lower()) for lemma in self.lemmas(word)}

    def _context(self, word: str) -> frozenset[str]:
        """The words of its definitions, with its synonyms and nearest neighbours."""
        texts = []
        for key in self.senses.get(word, ()):
            synset = self.synsets[key]
            texts += [synset.definition, *synset.words]
            for symbol, target, _, _ in synset.pointers:
                if symbol in NEIGHBOUR_POINTERS:
                    texts += self.synsets[target].words
        return frozenset(self.words_in(" ".join(texts)) - word_rules().small_words - {word})

    def ties(self, word: str, part: str) -> bool:
        """Does the meaning of a word bear out that it is built on `part`?"""
        context = self.context(word)
        for base in self.lemmas(part):
            if base in context or word in self.context(base):
                return True
            if (self.links.get(base, set()) - {word}) & context:
                return True
            shared = context & self.context(base)
            if len(base) > 3 and sum(self.uses[both] <= MOST_DEFINITIONS for both in shared) > 1:
                return True
        return False

    def is_everyday(self, word: str) -> bool:
        return word in self.lower_case and (word in self.tagged or self.uses[word] > 2)

    def _bases(self, word: str) -> set[str]:
        found = {link for link in self.links.get(word, ()) if (len(link), link) < (len(word), word)}
        for split in find_splits(word, self.classes):
            found.update(base for base in split.bases if self.ties(word, base))
        return found

    def kinds(self, word: str) -> set[int]:
        return {self.synsets[key].kind for key in self.senses.get(word, ())}

    def joiners(self, bases: dict[str, set[str]]) -> tuple[set[str], set[str]]:
        """The words that begin several compounds, and those that end several."""
        counts: tuple[Counter[str], Counter[str]] = Counter(), Counter()
        for word, borne_out in bases.items():
            for split in find_splits(word, self.classes):
                if split.formation is Formation.COMPOUND and all(
                    map(self.is_everyday, split.bases)
                ):
                    for count, part in zip(counts, split.bases, strict=True):
                        count[part] += not borne_out.isdisjoint(split.bases)
        heads, tails = ({w for w, n in count.items() if n >= FEWEST_COMPOUNDS} for count in counts)
        return heads, tails

    def lines(self) -> Iterator[str]:
        bases = {word: self.bases(word) for word in self.senses}
        hints = {word: hinted_parts(self, word) - bases[word] for word in self.senses}
        heads, tails = self.joiners(bases)
        forms = {form for form, lemmas in self.irregular.items() if lemmas}
        for word in sorted({*self.senses, *forms}):
            marks = {
                "*": self.is_everyday(word),
                "!": word in self.senses and word not in self.lower_case,
                "<": word in heads,
                ">": word in tails,
            }
            flags = self.classes(word) + "".join(mark for mark, holds in marks.items() if holds)
            linked = (links.get(word, ()) for links in (bases, self.irregular, hints))
            columns = (" ".join(sorted(words)) for words in linked)
            yield "\t".join([word, flags, *columns]).rstrip("\t")


def hinted_parts(wordnet: WordNet, word: str) -> set[str]:
    """The parts of a word with some evidence beyond spelling, though too little to count alone."""
    found: set[str] = set()
    for split in find_splits(word, wordnet.part_classes):
        if split.formation is Formation.SURE_AFFIX and hints_at_an_affix(
            wordnet, word, split.bases[0]
        ):
            found.update(split.bases)
        if split.formation is Formation.COMPOUND:
            found.update(hinted_halves(wordnet, word, split))
    return found


def hints_at_an_affix(wordnet: WordNet, word: str, base: str) -> bool:
    """Does the meaning of a word agree at all with reading it as `base` and an affix?"""
    if defines_a_relative(wordnet, word, base):
        return True
    definitions = " ".join(wordnet.synsets[key].definition for key in wordnet.senses[word])
    if NEGATING_AFFIX.search(word) and NEGATIONS.intersection(definitions.split()):
        return True  # unanswered: “not returned in kind”
    if "v" in wordnet.classes(word):
        return False  # Many verbs only end like an affix: burnish, flourish.
    shared = wordnet.context(word) & wordnet.context(base)  # foolish, fool: “judgment”
    return any(wordnet.uses[both] <= MOST_DEFINITIONS_FOR_A_HINT for both in shared)


def hinted_halves(wordnet: WordNet, word: str, split: WordSplit) -> Iterator[str]:
    """The halves of a possible compound for which more than spelling speaks."""
    tail = split.bases[1]
    if split.bases in wordnet.phrases:  # takeoff, and “take off”
        yield from split.bases
    # A woodlouse and a louse are both animals, while a hemlock is nothing like a lock.
    if wordnet.kinds(word) & wordnet.kinds(tail) & NARROW_KINDS:
        yield tail
    for half in split.bases:
        if wordnet.ties(word, half) or defines_a_relative(wordnet, word, half):
            yield half
    # A word of like meaning is a compound with the same half: cowboy, cowhand.
    others = (other for other in wordnet.context(word) if word not in other and other not in word)
    for other in others:
        for theirs in find_splits(other, wordnet.classes):
            if theirs.formation is Formation.COMPOUND and wordnet.bases(other).intersection(
                theirs.bases
            ):
                yield from set(split.bases).intersection(theirs.bases)


def defines_a_relative(wordnet: WordNet, word: str, part: str) -> bool:
    """Is the part used to define a word that is derived from this one, or that it derives from?"""
    relatives = wordnet.links.get(word, ())
    return any(wordnet.lemmas(part) & wordnet.context(relative) for relative in relatives)


def look_related(a: str, b: str) -> bool:
    """Some links join words of like meaning and different roots, as “lunar” and “moon”."""
    if common_prefix_length(a, b) >= 3 or a in b or b in a:
        return True
    short, long = sorted((re.sub("(?<=.)[aeiouy]", "", word) for word in (a, b)), key=len)
    return long.startswith(short) and (len(short) > 1 or a[:2] == b[:2])


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
    if not (folder / "data.noun").is_file():
        sys.exit(f"No WordNet in {folder}. Install wordnet-base, or pass the folder of its files.")
    lines = list(WordNet(folder).lines())
    target = FOLDER / "english_wordnet.tsv"
    target.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    print(f"Wrote {len(lines)} words to {target}")


if __name__ == "__main__":
    main()
