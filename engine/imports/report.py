"""What an import did or would do, and what the user can decide about it in the preview."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from ..record.changes import Cells
from ..record.name_lookup import NameQuestion
from ..text.catalogue import _, format_number, ngettext
from .parsed_file import SkippedEntry

_MAX_PLACES_NAMED = 3
# A preview shows so many remarks, and folds the rest away.
REMARKS_AT_FIRST = 12


class MatchAnswer(Enum):
    """What to do with a game of the file that matches a game of the history."""

    # Keep the history's version.
    KEEP = "keep"
    # Replace the history's version with the file's.
    TAKE = "take"
    # The two are different games, so add the file's too.
    ADD = "add"


@dataclass(frozen=True)
class PreviewDecisions:
    """What the user has decided in the preview, about matched games and similar names."""

    # By the id of the file's game.
    games: Mapping[str, MatchAnswer] = field(default_factory=dict)
    # By a name in the file: whether it means the player whom we propose for it.
    names: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    """A game of the file beside the history's game that it matches, for the user to choose."""

    # The id of the file's game.
    id: str
    title: str
    # The game in words, as the history has it and as the file has it.
    here: str
    in_file: str
    # KEEP is always offered, TAKE if the two differ, and ADD if no id ties them together.
    options: tuple[MatchAnswer, ...]
    answer: MatchAnswer

    def __str__(self) -> str:
        """Say in a sentence what the import does with the two games."""
        if self.answer is MatchAnswer.ADD:
            sentence = _("{game} is added as another game, beside this one: {here}.")
        elif self.answer is MatchAnswer.TAKE:
            sentence = _("{game} differs. Taken from the file: {in_file}. It was: {here}.")
        elif MatchAnswer.TAKE in self.options:
            sentence = _("{game} differs. Kept as it is here: {here}. The file has: {in_file}.")
        else:
            sentence = _("{game} looks like a game you already have: {here}.")
        return sentence.format(game=self.title, here=self.here, in_file=self.in_file)


@dataclass(frozen=True)
class ImportReport:
    """What an import did, or would do. The preview shows it, and the library returns it."""

    # The ids of the games that are new, and of those that the history has already.
    added: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    skipped: tuple[SkippedEntry, ...] = ()
    # The ids of the history's games that the import changes, and of those that it deletes.
    replaced: tuple[str, ...] = ()
    deleted: tuple[str, ...] = ()
    compared: tuple[Comparison, ...] = ()
    name_questions: tuple[NameQuestion, ...] = ()
    # Sentences about what another copy changes here, besides adding games.
    changes: tuple[str, ...] = ()
    # Sentences about what was assumed or looks wrong.
    warnings: tuple[str, ...] = ()
    # A line for each of a log's settings, such as "Column “Who”: Who played".
    log_settings: tuple[str, ...] = ()

    @property
    def assumed(self) -> tuple[str, ...]:
        """The report's sentences on what the import assumed or chose, the warnings first."""
        return (
            *self.warnings,
            *self.changes,
            *map(_describe_name_answer, self.name_questions),
            *map(str, self.compared),
            *self.log_settings,
        )

    @property
    def differing(self) -> list[Comparison]:
        """The matched games of which the file has another version, for the count "2 differ".

        Those are the comparisons that offer to take the file's version, less any game that the user
        chose to add as a separate one.
        """
        return [
            comparison
            for comparison in self.compared
            if MatchAnswer.TAKE in comparison.options and comparison.answer is not MatchAnswer.ADD
        ]

    @property
    def counts_besides_added(self) -> list[str]:
        """Phrases such as "3 skipped" for the head of a preview. Deleted games come first."""
        counts = []
        if self.deleted:
            counts.append(_("{n} taken out", n=format_number(len(self.deleted))))
        if self.replaced and not self.differing:
            counts.append(_("{n} changed", n=format_number(len(self.replaced))))
        if self._other_change_count:
            counts.append(
                ngettext("{n} other change", "{n} other changes", self._other_change_count)
            )
        if self.differing:
            counts.append(ngettext("{n} differs", "{n} differ", len(self.differing)))
        if self.known:
            counts.append(_("{n} already here", n=format_number(len(self.known))))
        if self.skipped:
            counts.append(_("{n} skipped", n=format_number(len(self.skipped))))
        return counts

    @property
    def _other_change_count(self) -> int:
        """How many of a backup's changes, such as renames, neither delete nor alter a game."""
        return max(len(self.changes) - len(self.deleted) - len(self.replaced), 0)

    @property
    def summary(self) -> str:
        """A few sentences on what the import did, such as "Added 2 games. Skipped 1 entry."."""
        added = len(self.added)
        replaced = len(self.replaced)
        deleted = len(self.deleted)
        other_changes = self._other_change_count
        unchanged = sum(comparison.answer is MatchAnswer.KEEP for comparison in self.differing)
        known = len(self.known)
        skipped = len(self.skipped)

        sentences = []
        if added:
            sentences.append(ngettext("Added {n} game.", "Added {n} games.", added))
        else:
            sentences.append(_("No games were added."))
        if replaced:
            sentences.append(ngettext("Changed {n} game.", "Changed {n} games.", replaced))
        if deleted:
            sentences.append(ngettext("Took out {n} game.", "Took out {n} games.", deleted))
        if other_changes:
            sentences.append(
                ngettext("Made {n} other change.", "Made {n} other changes.", other_changes)
            )
        if unchanged:
            sentences.append(
                ngettext(
                    "{n} game differs in the file, and stays as it is here.",
                    "{n} games differ in the file, and stay as they are here.",
                    unchanged,
                )
            )
        if known:
            sentences.append(
                ngettext("{n} game was here already.", "{n} games were here already.", known)
            )
        if skipped:
            sentences.append(ngettext("Skipped {n} entry.", "Skipped {n} entries.", skipped))
        return " ".join(sentences)

    def as_change_details(self, file_name: str) -> list[Cells]:
        """Return the report as rows to store with the import's change, for Recent changes."""
        rows: list[Cells] = [("file", file_name)]
        rows += [("assumed", sentence) for sentence in self.assumed]
        rows += [("skipped", entry.where, entry.why) for entry in self.skipped]
        return rows

    def __str__(self) -> str:
        return "\n".join([self.summary, *self.assumed, *map(str, self.skipped)])


def _describe_name_answer(question: NameQuestion) -> str:
    """Say whether a name in the file was taken for the player whom we proposed."""
    if question.is_same:
        sentence = _("{old} is read as {new}.")
    else:
        sentence = _("{old} may be {new}, but stays a separate player.")
    return sentence.format(old=question.name, new=question.known_as)


def format_warning(sentence: str, places: list[str]) -> str:
    """Append to a warning the first places that it applies to: "… (Row 2; Row 5)"."""
    if not places:
        return sentence
    named = "; ".join(places[:_MAX_PLACES_NAMED])
    more = len(places) - _MAX_PLACES_NAMED
    if more > 0:
        named = ngettext("{places} and {n} more", "{places} and {n} more", more, places=named)
    return f"{sentence} ({named})"
