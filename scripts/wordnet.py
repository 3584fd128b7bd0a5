"""Reading WordNet 3.0's own files, for `build_word_data.py`.

WordNet groups words into *synsets*, one for each meaning, and joins those by *pointers*.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.clues.english.splits import undo_inflection
from engine.clues.english.word_rules import word_rules
from engine.clues.spelling import common_prefix_length

# The part of WordNet's file names that stands for each word class.
FILE_NAMES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# Derived from, pertains to, and participle of.
DERIVATION_POINTERS = {"+", "\\", "<"}
# Kind or instance of, opposite, similar, attribute, see also, part, member, and verb group.
NEIGHBOUR_POINTERS = {"@", "@i", "!", "&", "=", "^", "#p", "%p", "#m", "$"}
LONGEST_ABBREVIATION = 3


class Pointer(NamedTuple):
    """A link from one synset to another, or from one of its words to one of the other's."""

    symbol: str
    target_key: str
    # Each counts its synset's words from 1. 0 stands for the whole synset.
    source_word: int
    target_word: int


class Synset(NamedTuple):
    """One meaning, with the words and phrases that have it."""

    words: list[str]
    pointers: list[Pointer]
    definition: str
    # The number of WordNet's file for this kind of thing: 5 for animals.
    category: int


class WordNet:
    """WordNet in memory, with the look-ups that show whether two words are related in meaning."""

    def __init__(self, folder: Path) -> None:
        """Read WordNet's files from a folder, and index them by word."""
        self.synsets = dict(read_synsets(folder))
        # The keys of each word's synsets, by the word in lower case.
        self.senses: dict[str, list[str]] = defaultdict(list)
        # The words that are written in lower case in some sense, and so are not only names.
        self.non_name_words: set[str] = set()
        # Every entry, split at its spaces and hyphens: ("take", "off").
        self.phrases: set[tuple[str, ...]] = set()
        self._index_words()
        # The words that occur in WordNet's tagged sample of real texts.
        counts = read_lines(folder / "cntlist.rev")
        self.attested_words = {line.partition("%")[0] for line in counts}
        self.irregular_forms = self._read_irregular_forms(folder)
        self.derivation_links = self._find_derivation_links()
        # Measured: the build takes 18 s with these three caches, and 58 s without.
        self.lemmas = cache(self._find_lemmas)
        self.context = cache(self._find_context)
        self.parts_of_speech = cache(self._find_classes)
        # In how many definitions each word is used.
        self.uses_in_definitions: Counter[str] = Counter()
        for synset in self.synsets.values():
            self.uses_in_definitions.update(self.lemmas_in_text(synset.definition))

    def _index_words(self) -> None:
        """Index the synsets by word, and collect the phrases and the words that are not names."""
        for key, synset in self.synsets.items():
            for word in synset.words:
                self.phrases.add(tuple(re.split("[_-]", word)))
                # Abbreviations would be found inside every other word.
                is_abbreviation = word.isupper() and len(word) <= LONGEST_ABBREVIATION
                if not word.isalpha() or is_abbreviation:
                    continue
                self.senses[word.lower()].append(key)
                if word.islower():
                    self.non_name_words.add(word)

    def _read_irregular_forms(self, folder: Path) -> dict[str, set[str]]:
        """Read WordNet's lists of exceptions, as a map from each form to its lemmas: feet, foot."""
        lemmas_by_form: dict[str, set[str]] = defaultdict(set)
        for name in FILE_NAMES.values():
            for line in read_lines(folder / f"{name}.exc"):
                form, *lemmas = line.split()
                # “feed” is listed as its own form, to keep it from being read as fee + d.
                if form.isalpha() and form not in lemmas:
                    lemmas_by_form[form] |= {lemma for lemma in lemmas if lemma in self.senses}
        return lemmas_by_form

    def _find_derivation_links(self) -> dict[str, set[str]]:
        """Map each word to the words that WordNet links to it by derivation: foolish and fool.

        Links go both ways. Only words that are spelt alike are kept, since those share a root.
        """
        links = defaultdict(set)
        for synset in self.synsets.values():
            for pointer in synset.pointers:
                if pointer.symbol not in DERIVATION_POINTERS or not pointer.source_word:
                    continue
                # A pointer numbers a synset's words from 1. With 0, skipped above, it links no
                # single words.
                a = synset.words[pointer.source_word - 1].lower()
                b = self.synsets[pointer.target_key].words[pointer.target_word - 1].lower()
                if a != b and a in self.senses and b in self.senses and look_related(a, b):
                    links[a].add(b)
                    links[b].add(a)
        return links

    def _find_classes(self, word: str) -> str:
        """Return a word's parts of speech, "nv" for a noun and verb, or "" if it is no word."""
        parts_of_speech = {key[0] for key in self.senses.get(word, ())}
        return "".join(word_class for word_class in FILE_NAMES if word_class in parts_of_speech)

    def classes_with_irregular_forms(self, word: str) -> str:
        """Return a word's parts of speech as letters ("nv"), or "-" for an irregular form.

        This is the dictionary that is asked when a word is cut into parts, where "" means no word.
        WordNet gives “borne” no part of speech, so without the "-", air + borne would be missed.
        """
        if not self.parts_of_speech(word) and self.irregular_forms.get(word):
            return "-"
        return self.parts_of_speech(word)

    def _find_lemmas(self, word: str) -> frozenset[str]:
        """Return a word, and the dictionary words of which it may be an inflected form.

        This lets a word be recognised in a definition that has it as a plural or a tense.
        """
        if word in self.senses and not word.endswith(("s", "ed", "ing")):
            return frozenset({word})
        irregular = self.irregular_forms.get(word, ())
        return frozenset({word, *irregular, *undo_inflection(word, self.parts_of_speech)})

    def lemmas_in_text(self, text: str) -> set[str]:
        """Return the words of a text, together with their dictionary forms.

        The words of definitions are compared in this way, to see which words are related in
        meaning.
        """
        words = re.findall("[a-z]+", text.lower())
        return {lemma for word in words for lemma in self.lemmas(word)}

    def _find_context(self, word: str) -> frozenset[str]:
        """Return the words that describe a word: its definitions, synonyms and near neighbours.

        Two words whose results overlap are probably related in meaning.
        """
        texts = []
        for key in self.senses.get(word, ()):
            synset = self.synsets[key]
            texts += [synset.definition, *synset.words]
            for pointer in synset.pointers:
                if pointer.symbol in NEIGHBOUR_POINTERS:
                    texts += self.synsets[pointer.target_key].words
        return frozenset(self.lemmas_in_text(" ".join(texts)) - word_rules().grammar_words - {word})

    def is_everyday(self, word: str) -> bool:
        """Return whether a word is no mere name, and occurs in real texts or in definitions.

        The clue check more readily believes that such a word is a part of a longer one.
        """
        is_used = word in self.attested_words or self.uses_in_definitions[word] > 2
        return word in self.non_name_words and is_used

    def categories(self, word: str) -> set[int]:
        """Return the kinds of thing that a word can mean, such as animals, by WordNet's numbers.

        It hints at a compound if a word is the same kind of thing as its back half: woodlouse,
        louse.
        """
        return {self.synsets[key].category for key in self.senses.get(word, ())}


def read_lines(path: Path) -> list[str]:
    """Return the lines of one of WordNet's files, which are in Latin-1."""
    return path.read_text(encoding="latin-1").splitlines()


def read_synsets(folder: Path) -> Iterator[tuple[str, Synset]]:
    """Yield every synset with its key: its word class's letter, then its offset in its file."""
    for word_class, name in FILE_NAMES.items():
        for line in read_lines(folder / f"data.{name}"):
            is_licence_text = line.startswith(" ")
            if not is_licence_text:
                offset = line.partition(" ")[0]
                yield word_class + offset, parse_synset(line)


def parse_synset(line: str) -> Synset:
    """Parse a line of one of WordNet's data files.

    Its fields are an offset, a category, a class, a count of words with two fields for each, and a
    count of pointers with four for each. After a bar come the definition and quoted examples.
    """
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    words_end = 4 + 2 * int(fields[3], 16)
    # An adjective may have a note in brackets: galore(ip).
    words = [word.partition("(")[0] for word in fields[4:words_end:2]]
    pointers = []
    for index in range(int(fields[words_end])):
        start = words_end + 1 + 4 * index
        symbol, offset, target_class, word_numbers = fields[start : start + 4]
        # “s” is a kind of adjective, and is in the adjectives' file.
        target_key = target_class.replace("s", "a") + offset
        source_word = int(word_numbers[:2], 16)
        target_word = int(word_numbers[2:], 16)
        pointers.append(Pointer(symbol, target_key, source_word, target_word))
    definition = gloss.partition('"')[0]
    return Synset(words, pointers, definition, category=int(fields[1]))


def look_related(a: str, b: str) -> bool:
    """Return whether two linked words are spelt enough alike to share a root: sing and song.

    Some links join words of like meaning and different roots, as “lunar” and “moon”.
    """
    if common_prefix_length(a, b) >= 3 or a in b or b in a:
        return True
    without_vowels = [re.sub("(?<=.)[aeiouy]", "", word) for word in (a, b)]
    shorter, longer = sorted(without_vowels, key=len)
    return longer.startswith(shorter) and (len(shorter) > 1 or a[:2] == b[:2])
