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
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

from engine.clues.english_splits import Trust, inflected_from, rules, splits
from engine.clues.word_data import FOLDER

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
DERIVATION_POINTERS = {"+", "\\", "<"}
NEIGHBOUR_POINTERS = {"@", "@i", "!", "&", "=", "^", "#p", "%p", "#m", "$"}
# A word in more definitions than this says too little about meaning.
MOST_DEFINITIONS = 110
HEADER = """\
# Extracted from WordNet 3.0, Copyright 2006 by Princeton University: see LICENSE-wordnet.txt.
# Built by scripts/build_word_data.py. Sorted, one word a line, with tab-separated columns:
# word; classes (nvar), then * if it is in everyday use or ! if it is only a name;
# the bases that WordNet bears out; the words of which it is an irregular form.
"""


class Synset(NamedTuple):
    words: list[str]
    # The symbol, the target synset, and the two words it joins (from 1; 0 is the whole synset).
    pointers: list[tuple[str, str, int, int]]
    definition: str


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
            yield word_class + fields[0], Synset(words, pointers, gloss.partition('"')[0])


class WordNet:
    def __init__(self, folder: Path) -> None:
        self.synsets = dict(read_synsets(folder))
        self.senses: dict[str, list[str]] = defaultdict(list)
        self.lower_case: set[str] = set()
        for key, synset in self.synsets.items():
            for word in synset.words:
                # Abbreviations would be found inside every other word.
                if word.isalpha() and (not word.isupper() or len(word) > 3):
                    self.senses[word.lower()].append(key)
                    if word.islower():
                        self.lower_case.add(word)
        counted = (folder / "cntlist.rev").read_text(encoding="latin-1").splitlines()
        self.everyday = {line.partition("%")[0] for line in counted}
        self.irregular: dict[str, set[str]] = defaultdict(set)
        for name in FILES.values():
            for line in (folder / f"{name}.exc").read_text(encoding="latin-1").splitlines():
                form, *bases = line.split()
                if form.isalpha():
                    self.irregular[form] |= {b for b in bases if b != form and b in self.senses}
        self.links = self._links()
        self.lemmas = cache(self._lemmas)
        self.context = cache(self._context)
        self.classes = cache(self._classes)
        self.uses = Counter(
            word for synset in self.synsets.values() for word in self.words_in(synset.definition)
        )

    def _classes(self, word: str) -> str:
        found = {key[0] for key in self.senses.get(word, ())}
        return "".join(word_class for word_class in FILES if word_class in found)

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
        return frozenset({word, *self.irregular.get(word, ()), *inflected_from(word, self.classes)})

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
        return frozenset(self.words_in(" ".join(texts)) - rules().small_words - {word})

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

    def bases(self, word: str) -> set[str]:
        found = {link for link in self.links.get(word, ()) if (len(link), link) < (len(word), word)}
        for split in splits(word, self.classes):
            if split.trust is Trust.COMPOUND:
                if any(self.ties(word, part) for part in split.bases):
                    found.add("+".join(split.bases))
            elif self.ties(word, split.bases[0]):
                found.add(split.bases[0])
        return found

    def line(self, word: str) -> str:
        mark = "!" if word in self.senses and word not in self.lower_case else ""
        if not mark and word in self.senses and (word in self.everyday or self.uses[word] > 2):
            mark = "*"
        bases = self.bases(word) if word in self.senses else set()
        columns = (" ".join(sorted(words)) for words in (bases, self.irregular.get(word, set())))
        return "\t".join([word, self.classes(word) + mark, *columns]).rstrip("\t")


def look_related(a: str, b: str) -> bool:
    """Some links join words of like meaning and different roots, as “lunar” and “moon”."""
    if len(commonprefix([a, b])) >= 3 or a in b or b in a:
        return True
    first, second = (re.sub("[aeiouy]", "", word) for word in (a, b))
    return a[0] == b[0] and (first[:2] == second[:2] or (a[:2] == b[:2] and len(min(a, b)) < 6))


def main() -> None:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
    if not (folder / "data.noun").is_file():
        sys.exit(f"No WordNet in {folder}. Install wordnet-base, or pass the folder of its files.")
    wordnet = WordNet(folder)
    forms = {form for form, bases in wordnet.irregular.items() if bases}
    lines = [wordnet.line(word) for word in sorted({*wordnet.senses, *forms})]
    target = FOLDER / "english_wordnet.tsv"
    target.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    print(f"Wrote {len(lines)} words to {target}")


if __name__ == "__main__":
    main()
