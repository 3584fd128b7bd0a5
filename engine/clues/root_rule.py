"""The rule that both games share: a clue may not use a forbidden word, a form of it, or its root.

The forbidden words are those of a *title*: the quest in Two Words, or a visible card in Duet.
Each word of the clue is compared with each word of the title, which is then called the *target*.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from ..text.catalogue import N_, _, format_list
from . import roots
from .kinship import Kinship
from .spelling import comparison_key, is_english, is_russian
from .verdict import Verdict, ask_to_retype, combine, doubtful, illegal, remark
from .words import TypedWord, is_too_long, parts_and_whole, split_parts, split_words

_DOUBTFUL_SENTENCES = {
    Kinship.LIKELY: N_("“{word}” may have the same root as “{target}”."),
    Kinship.FIRST_PART: N_("“{word}” begins with the same part as “{target}”."),
    Kinship.SAME_NUMBER: N_("“{word}” is the number “{target}”, or a part of it, in another form."),
    Kinship.SOUNDS_ALIKE: N_("“{word}” looks like “{target}” in another alphabet."),
}


def compare(a: str, b: str) -> Verdict:
    """Judge one word against another by roots alone. The marks point into `a`."""
    if is_too_long(a) or is_too_long(b):
        return ask_to_retype(_("That is too long to check. Type one word on each side."))
    words_a = split_words(a)
    words_b = split_words(b)
    if not words_a or not words_b:
        return ask_to_retype(_("Type two words to compare."))
    findings = list(check_roots(words_a, b, N_("“{word}” is the same word as “{target}”.")))
    if findings:
        return combine(findings)
    return combine(report_unknown_words(words_a + words_b))


def check_roots(
    clue_words: Sequence[TypedWord], title: str, same_word_sentence: str
) -> Iterator[Verdict]:
    """Yield a one-reason verdict wherever a clue word is related to a word of a quest or card.

    `same_word_sentence` is the game's reason for an exact match. It may name the clue's `{word}`,
    the `{target}` that it matches and the whole `{title}`.
    """
    targets = split_words(title)
    format_same_word = partial(_, same_word_sentence, title=title)
    for word in clue_words:
        two_targets = _find_words_run_together(word, targets, title)
        if two_targets:
            yield illegal(format_same_word(word=word.typed, target=two_targets), word.span)
            continue
        for target in targets:
            yield from _check_word_pair(word, target, format_same_word)


def _find_words_run_together(word: TypedWord, targets: Sequence[TypedWord], title: str) -> str:
    """Return the two neighbouring words of a title that a clue word spells, or "" if none do.

    “icecream” finds “ICE CREAM”, and so is illegal. `targets` are the words of `title`.
    """
    for left, right in pairwise(targets):
        if comparison_key(word.normalised) == comparison_key(left.normalised + right.normalised):
            return title[left.span[0] : right.span[1]]
    return ""


def _check_word_pair(
    word: TypedWord, target: TypedWord, format_same_word: Callable[..., str]
) -> Iterator[Verdict]:
    """Yield a verdict for each part of a clue word that is related to `target`, a forbidden word.

    Hyphenated words are compared part by part, so “web-slinging” beside WEB has “web” marked.
    `format_same_word` words the game's reason for an exact match.
    """
    if comparison_key(word.normalised) == comparison_key(target.normalised):
        yield illegal(format_same_word(word=word.typed, target=target.typed), word.span)
        return
    target_parts = parts_and_whole(target)
    closest_reported = Kinship.NONE
    for part in parts_and_whole(word):
        kinship, target_part = _find_closest_relative(part, target_parts)
        # The whole word comes last, and is reported only if that would tell the players more.
        adds_nothing = part == word and closest_reported >= min(kinship, Kinship.ROOT)
        if kinship is Kinship.NONE or adds_nothing:
            continue
        closest_reported = max(closest_reported, kinship)
        # This part of the clue word is the whole forbidden word.
        if kinship is Kinship.SAME and target_part == target:
            yield illegal(format_same_word(word=part.typed, target=target.typed), part.span)
        else:
            yield _explain_kinship(kinship, part, target, target_part)


def _find_closest_relative(
    word: TypedWord, candidates: Sequence[TypedWord]
) -> tuple[Kinship, TypedWord]:
    """Return how closely a clue word is related to its closest candidate, and that candidate.

    The candidates are the parts of a forbidden word, such as Spider, Man and Spider-Man. The
    closest one decides the ruling.
    """
    rated = [(roots.kinship(word.normalised, other.normalised), other) for other in candidates]
    return max(rated, key=lambda pair: pair[0])


def _explain_kinship(
    kinship: Kinship, word: TypedWord, target: TypedWord, target_part: TypedWord
) -> Verdict:
    """Rule on a clue word that is related to `target_part`, a part of the forbidden `target`.

    A shared root, or anything closer, is illegal. A looser likeness is doubtful.
    """
    match kinship:
        case Kinship.SAME:
            sentence = N_("“{word}” is part of “{target}”.")
        case Kinship.FORM:
            sentence = N_("“{word}” and “{target}” are forms of one word.")
            target = target_part
        case Kinship.ROOT:
            sentence = N_("“{word}” has the same root as “{target}”.")
        case _:
            sentence = _DOUBTFUL_SENTENCES[kinship]
    reason = _(sentence, word=word.typed, target=target.typed)
    if kinship >= Kinship.ROOT:
        return illegal(reason, word.span)
    return doubtful(reason, word.span)


def report_unknown_words(words: Sequence[TypedWord]) -> Iterator[Verdict]:
    """Tell the players about words whose roots could not be checked in a dictionary.

    A word in a third alphabet makes the clue doubtful. A word that the dictionaries merely lack
    gets a remark.
    """
    foreign = _quote_distinct([word for word in words if _has_foreign_part(word)])
    if foreign:
        yield doubtful(
            _(
                "Roots were not checked for {words}: the check knows only English and Russian.",
                words=format_list(foreign),
            )
        )
    unknown = _quote_distinct([word for word in words if _has_unknown_part(word)])
    # Russian morphemes are found with no dictionary too, so one unknown name needs no remark.
    is_all_russian = all(is_russian(word.normalised) for word in words)
    is_name_among_russian_words = is_all_russian and len(unknown) < len(words)
    if unknown and not is_name_among_russian_words:
        yield remark(
            _(
                "The English and Russian dictionaries do not have {words}, "
                "so roots were not checked there, only spelling.",
                words=format_list(unknown, "or"),
            )
        )


def _quote_distinct(words: Sequence[TypedWord]) -> list[str]:
    """Put words in the player's quotation marks, leaving out repeats."""
    return list(dict.fromkeys(_("“{word}”", word=word.typed) for word in words))


def _has_foreign_part(word: TypedWord) -> bool:
    """Return whether a part of a word is spelt in neither English nor Russian letters.

    Its roots cannot be checked, and the players are told so. Parts with digits do not count.
    """
    for part in split_parts(word):
        has_digits = any(char.isdigit() for char in part.normalised)
        if not (has_digits or is_english(part.normalised) or is_russian(part.normalised)):
            return True
    return False


def _has_unknown_part(word: TypedWord) -> bool:
    """Return whether a word of a clue is one whose roots no dictionary could check.

    The players are then told that only its spelling was checked. A hyphenated word is known if the
    dictionary has either the whole of it, or each of its English and Russian parts.
    """
    for part in split_parts(word):
        has_dictionary = is_english(part.normalised) or is_russian(part.normalised)
        if has_dictionary and not roots.is_in_dictionary(part.normalised):
            return not roots.is_in_dictionary(word.normalised)
    return False
