"""What an import did, or would do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from ..record.changes import Cells
from ..record.name_lookup import NameQuestion
from ..text.catalogue import _, ngettext, spell_number
from .reading import Skipped

_PLACES_NAMED = 3
# A preview shows so many remarks, and folds the rest away.
REMARKS_AT_FIRST = 12


class Answer(Enum):
    KEEP, TAKE, ADD = "keep", "take", "add"


@dataclass(frozen=True)
class Decisions:
    """What the user has answered in a preview."""

    # By the id of a file's game that is compared with one here.
    games: Mapping[str, Answer] = field(default_factory=dict)
    # By a name that arrives, whether it means the player who is proposed for it.
    names: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    """A game of the file beside the game here that it is, or that it looks like."""

    id: str
    # Which game, and then what each side says of it.
    title: str
    here: str
    in_file: str
    # TAKE is among them if the two differ, and ADD if no id ties them.
    options: tuple[Answer, ...]
    answer: Answer

    def __str__(self) -> str:
        if self.answer is Answer.ADD:
            sentence = _("{game} is added as another game, beside this one: {here}.")
        elif self.answer is Answer.TAKE:
            sentence = _("{game} differs. Taken from the file: {in_file}. It was: {here}.")
        elif Answer.TAKE in self.options:
            sentence = _("{game} differs. Kept as it is here: {here}. The file has: {in_file}.")
        else:
            sentence = _("{game} looks like a game you already have: {here}.")
        return sentence.format(game=self.title, here=self.here, in_file=self.in_file)


@dataclass(frozen=True)
class Report:
    added: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    replaced: tuple[str, ...] = ()
    deleted: tuple[str, ...] = ()
    compared: tuple[Comparison, ...] = ()
    name_questions: tuple[NameQuestion, ...] = ()
    # Sentences: what another copy changes here, besides adding games.
    changes: tuple[str, ...] = ()
    # Sentences: what was taken for granted or is amiss, and then how a log's columns were read.
    doubts: tuple[str, ...] = ()
    read_as: tuple[str, ...] = ()

    @property
    def assumed(self) -> tuple[str, ...]:
        named = map(_answer_in_words, self.name_questions)
        return (*self.doubts, *self.changes, *named, *map(str, self.compared), *self.read_as)

    @property
    def counts_besides_added(self) -> list[str]:
        """For the head of a preview. What takes games away comes first."""
        counts = []
        if self.deleted:
            counts.append(_("{n} taken out", n=spell_number(len(self.deleted))))
        if self.replaced and not self.differing:
            counts.append(_("{n} changed", n=spell_number(len(self.replaced))))
        if others := self._other_changes:
            counts.append(ngettext("{n} other change", "{n} other changes", others))
        if self.differing:
            counts.append(ngettext("{n} differs", "{n} differ", len(self.differing)))
        if self.known:
            counts.append(_("{n} already here", n=spell_number(len(self.known))))
        if self.skipped:
            counts.append(_("{n} skipped", n=spell_number(len(self.skipped))))
        return counts

    @property
    def _other_changes(self) -> int:
        """How many of a copy's changes, such as renames, are about no finished game."""
        return max(len(self.changes) - len(self.deleted) - len(self.replaced), 0)

    @property
    def differing(self) -> list[Comparison]:
        differing = (one for one in self.compared if Answer.TAKE in one.options)
        return [one for one in differing if one.answer is not Answer.ADD]

    def kept_with(self, file_name: str) -> list[Cells]:
        """What Recent changes is to show of it."""
        rows: list[Cells] = [("file", file_name), *(("assumed", said) for said in self.assumed)]
        return [*rows, *(("skipped", skipped.where, skipped.why) for skipped in self.skipped)]

    @property
    def summary(self) -> str:
        kept = sum(one.answer is Answer.KEEP for one in self.differing)
        if added := len(self.added):
            sentences = [ngettext("Added {n} game.", "Added {n} games.", added)]
        else:
            sentences = [_("No games were added.")]
        if replaced := len(self.replaced):
            sentences.append(ngettext("Changed {n} game.", "Changed {n} games.", replaced))
        if deleted := len(self.deleted):
            sentences.append(ngettext("Took out {n} game.", "Took out {n} games.", deleted))
        if others := self._other_changes:
            sentences.append(ngettext("Made {n} other change.", "Made {n} other changes.", others))
        if kept:
            sentences.append(
                ngettext(
                    "{n} game differs in the file, and stays as it is here.",
                    "{n} games differ in the file, and stay as they are here.",
                    kept,
                )
            )
        if known := len(self.known):
            sentences.append(
                ngettext("{n} game was here already.", "{n} games were here already.", known)
            )
        if skipped := len(self.skipped):
            sentences.append(ngettext("Skipped {n} entry.", "Skipped {n} entries.", skipped))
        return " ".join(sentences)

    def __str__(self) -> str:
        return "\n".join([self.summary, *self.assumed, *map(str, self.skipped)])


def _answer_in_words(question: NameQuestion) -> str:
    if question.is_same:
        sentence = _("{old} is read as {new}.")
    else:
        sentence = _("{old} may be {new}, but stays a separate player.")
    return sentence.format(old=question.name, new=question.known_as)


def with_places(sentence: str, places: list[str]) -> str:
    named = "; ".join(places[:_PLACES_NAMED])
    if (more := len(places) - _PLACES_NAMED) > 0:
        named = ngettext("{places} and {n} more", "{places} and {n} more", more, places=named)
    return f"{sentence} ({named})" if places else sentence
