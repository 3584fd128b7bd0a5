"""Rebuild `data/words/english_wordnet.tsv` from WordNet 3.0.

    python -m scripts.build_word_data [folder of WordNet's files]

The default folder is where Debian's `wordnet-base` package puts them. Run this again after
changing the affixes in `english_rules.yaml`: it records which of their splits WordNet bears out.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from engine.clues.english.splits import WordSplit, find_splits
from engine.clues.english.word_rules import Formation
from engine.clues.word_data import FOLDER

from .wordnet import WordNet

FEWEST_COMPOUNDS = 4
# A word in more definitions than this says too little about meaning.
MOST_USES_OF_A_RARE_WORD = 110
# The same for a hint, which needs only one such word, but counts only beside a convincing spelling.
MOST_USES_FOR_A_HINT = 250
# WordNet files each noun by the kind of thing that it names. These files are the narrow ones:
# animals, artefacts, the body, food, people, plants and substances.
NARROW_CATEGORIES = {5, 6, 8, 13, 18, 20, 27}
NEGATING_AFFIX = re.compile("^(un|non|anti)|less$")
NEGATIONS = {"not", "no", "never", "without", "lacking", "devoid", "impossible", "incapable"}
HEADER = """\
# Extracted from WordNet 3.0, Copyright 2006 by Princeton University: see LICENSE-wordnet.txt.
# Built by scripts/build_word_data.py. Sorted, one word a line, with tab-separated columns:
# word; classes (nvar) and marks (* in everyday use, ! only a name, < > begins, ends compounds);
# the bases that WordNet bears out; the words of which it is an irregular form; the parts that
# WordNet only hints at.
"""

# For each word of WordNet, the shorter words that it is confirmed to be built on.
BasesByWord = dict[str, set[str]]


def build_lines(wordnet: WordNet) -> Iterator[str]:
    """Yield the line of `english_wordnet.tsv` for each word and irregular form.

    HEADER describes the columns. The clue check reads that file in place of WordNet itself.
    """
    bases = {word: find_confirmed_bases(wordnet, word) for word in wordnet.senses}
    hints = {word: find_hinted_parts(wordnet, word, bases) - bases[word] for word in wordnet.senses}
    fronts, backs = find_usual_compound_halves(wordnet, bases)
    irregular_forms = {form for form, lemmas in wordnet.irregular_forms.items() if lemmas}
    for word in sorted({*wordnet.senses, *irregular_forms}):
        marks = {
            "*": wordnet.is_everyday(word),
            "!": word in wordnet.senses and word not in wordnet.non_name_words,
            "<": word in fronts,
            ">": word in backs,
        }
        flags = wordnet.parts_of_speech(word) + "".join(
            mark for mark, holds in marks.items() if holds
        )
        columns = [word, flags]
        for related_by_word in (bases, wordnet.irregular_forms, hints):
            columns.append(" ".join(sorted(related_by_word.get(word, ()))))
        yield "\t".join(columns).rstrip("\t")


def find_confirmed_bases(wordnet: WordNet, word: str) -> set[str]:
    """Return the shorter words that WordNet shows a word to be built on: fool, for foolish.

    The proof is a derivation link, or a part of the word that is related to it in meaning. A link
    has no direction, so the shorter word, or else the alphabetically first, is taken as the source.
    """
    links = wordnet.derivation_links.get(word, ())
    bases = {link for link in links if (len(link), link) < (len(word), word)}
    for split in find_splits(word, wordnet.parts_of_speech):
        bases.update(base for base in split.bases if is_related_in_meaning(wordnet, word, base))
    return bases


def is_related_in_meaning(wordnet: WordNet, word: str, part: str) -> bool:
    """Return whether the meaning of a word confirms that it is built on `part`.

    It does if either word describes the other, if a derivative of the part describes the word, or
    if two uncommon words describe both. A word's `context` is the words that describe it: those of
    its definitions, and its synonyms and near neighbours.
    """
    context = wordnet.context(word)
    for base in wordnet.lemmas(part):
        if base in context or word in wordnet.context(base):
            return True
        derivatives = wordnet.derivation_links.get(base, set()) - {word}
        if derivatives & context:
            return True
        shared = context & wordnet.context(base)
        uncommon = [
            each for each in shared if wordnet.uses_in_definitions[each] <= MOST_USES_OF_A_RARE_WORD
        ]
        if len(base) > 3 and len(uncommon) > 1:
            return True
    return False


def find_usual_compound_halves(wordnet: WordNet, bases: BasesByWord) -> tuple[set[str], set[str]]:
    """Return the everyday words that begin several confirmed compounds, and those that end them.

    `bases` has the shorter words that each word is confirmed to be built on. The clue check
    believes a split more readily if it has such a half.
    """
    front_counts: Counter[str] = Counter()
    back_counts: Counter[str] = Counter()
    for word, confirmed_bases in bases.items():
        for split in find_splits(word, wordnet.parts_of_speech):
            if split.formation is not Formation.COMPOUND or confirmed_bases.isdisjoint(split.bases):
                continue
            front, back = split.bases
            if wordnet.is_everyday(front) and wordnet.is_everyday(back):
                front_counts[front] += 1
                back_counts[back] += 1
    fronts = {front for front, count in front_counts.items() if count >= FEWEST_COMPOUNDS}
    backs = {back for back, count in back_counts.items() if count >= FEWEST_COMPOUNDS}
    return fronts, backs


def find_hinted_parts(wordnet: WordNet, word: str, bases: BasesByWord) -> set[str]:
    """Return the parts of a word that have some evidence beyond spelling, if only a little.

    The clue check counts such a hint only where the spelling convinces too. `bases` has the shorter
    words that each word is confirmed to be built on.
    """
    parts: set[str] = set()
    for split in find_splits(word, wordnet.classes_with_irregular_forms):
        if split.formation is Formation.COMPOUND:
            parts.update(find_hinted_halves(wordnet, word, split, bases))
        elif split.formation is Formation.STRONG_AFFIX:
            [base] = split.bases
            if is_affix_hinted(wordnet, word, base):
                parts.add(base)
    return parts


def is_affix_hinted(wordnet: WordNet, word: str, base: str) -> bool:
    """Return whether a word's meaning hints that it is `base` with an affix: fool + ish.

    The hint is stored in the word data, where it lets the clue check rule that the two share a
    root.
    """
    if describes_a_derivative(wordnet, word, base):
        return True
    definitions = " ".join(wordnet.synsets[key].definition for key in wordnet.senses[word])
    if NEGATING_AFFIX.search(word) and NEGATIONS.intersection(definitions.split()):
        return True  # unanswered: “not returned in kind”
    if "v" in wordnet.parts_of_speech(word):
        return False  # Many verbs only end like an affix: burnish, flourish.
    shared = wordnet.context(word) & wordnet.context(base)  # foolish, fool: “judgment”
    return any(wordnet.uses_in_definitions[each] <= MOST_USES_FOR_A_HINT for each in shared)


def find_hinted_halves(
    wordnet: WordNet, word: str, split: WordSplit, bases: BasesByWord
) -> Iterator[str]:
    """Yield each half of a possible compound that its meaning hints at: louse, in woodlouse.

    The clue check trusts such a compound more than one that only the spelling suggests. `bases` has
    the shorter words that each word is confirmed to be built on.
    """
    _front, back = split.bases
    if split.bases in wordnet.phrases:  # takeoff, and “take off”
        yield from split.bases
    # A woodlouse and a louse are both animals, while a hemlock is nothing like a lock.
    if wordnet.categories(word) & wordnet.categories(back) & NARROW_CATEGORIES:
        yield back
    for half in split.bases:
        is_related = is_related_in_meaning(wordnet, word, half)
        if is_related or describes_a_derivative(wordnet, word, half):
            yield half
    yield from find_halves_of_similar_compounds(wordnet, word, bases).intersection(split.bases)


def find_halves_of_similar_compounds(wordnet: WordNet, word: str, bases: BasesByWord) -> set[str]:
    """Return the halves of the confirmed compounds that are close to a word in meaning.

    “cowhand” describes “cowboy”, which hints that a cowboy has a cow in it too. `bases` has the
    shorter words that each word is confirmed to be built on.
    """
    halves: set[str] = set()
    for similar in wordnet.context(word):
        if word in similar or similar in word:
            continue
        for split in find_splits(similar, wordnet.parts_of_speech):
            if split.formation is not Formation.COMPOUND:
                continue
            # An inflected form is not among WordNet's words, so its bases are worked out here.
            confirmed = bases.get(similar)
            if confirmed is None:
                confirmed = find_confirmed_bases(wordnet, similar)
            if confirmed.intersection(split.bases):
                halves.update(split.bases)
    return halves


def describes_a_derivative(wordnet: WordNet, word: str, part: str) -> bool:
    """Return whether `part` occurs in the description of one of `word`'s relatives.

    Its relatives are the words that WordNet links to it by derivation. A match hints that `word` is
    really built on `part`, and does not merely contain its letters.
    """
    derivatives = wordnet.derivation_links.get(word, ())
    return any(wordnet.lemmas(part) & wordnet.context(derivative) for derivative in derivatives)


def main() -> None:
    """Rebuild the extract from the folder named on the command line, or from Debian's."""
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
    if not (folder / "data.noun").is_file():
        sys.exit(f"No WordNet in {folder}. Install wordnet-base, or pass the folder of its files.")
    lines = list(build_lines(WordNet(folder)))
    target = FOLDER / "english_wordnet.tsv"
    target.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    print(f"Wrote {len(lines)} words to {target}")


if __name__ == "__main__":
    main()
