"""One game as it stands today, and `fold`, which works it out from the changes that touch it.

A game's earliest addition gives its first values. Over those, the latest edit to each field counts:

    added       Ann 5, Bo 3, and no note
    corrected   Ann 5, Bo 4
    noted       "close"
    added       again, by another copy's import     the game is Ann 5, Bo 4, "close"

A seat is stored under the id of the player who first had it: its *seat id*. Renaming a player in
one game only gives their seat to another player, so it can be undone in any order.

A game that was played on in two places has a *branch*: a second recorded game, whose field
BRANCH_OF names the original. A branch does not count until the user chooses it.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from ..players import names
from ..sheets import cells
from . import old_releases
from .changes import (
    BRANCH_OF,
    CAMPAIGN,
    DATE,
    GIVEN_TO,
    IS_DELETED,
    MIGRATED,
    MOVES,
    PAPER_WIN,
    USER_CELL,
    VERSIONS,
    YES,
    Cells,
    Change,
    FieldName,
    GameFields,
)
from .columns import LOCAL_TIME_LENGTH, SEAT_COLUMNS
from .roster import Lineup, has_tag, new_player_id, original_name

# Stands in place of a result's digest, if the moves do not end the game.
OPEN = "open"
_PLAYER_INDEX = SEAT_COLUMNS.index("player")
# The cache makes all games share one string for each id, so lineups compare quickly. Measured:
# after an edit, `Record.cells` takes 11 ms for 10,000 games with it, and 15 ms without.
_parse_seat_id = lru_cache(maxsize=4096)(cells.parse_text)


class Fact(NamedTuple):
    """What one change says about one game, together with that change."""

    change: Change
    fields: GameFields
    # Whether the change adds the game. If not, it edits the game.
    is_addition: bool
    # Its number among all the facts of the record, the oldest first.
    position: int


@dataclass(slots=True, eq=False)
class RecordedGame:
    """One game as it stands today. It may be deleted or unfinished: see `counts`."""

    # What changes call it.
    key: str
    # What history.csv calls it. This differs from the key only if the id was typed.
    id: str
    # The oldest first, whether or not they are undone.
    facts: Sequence[Fact] = ()
    # The facts that add it and are not undone. The first of them gave it its values.
    additions: Sequence[Fact] = ()
    # The position of its earliest addition. The history lists games in this order.
    position_added: int = -1
    # The latest value of each field.
    values: dict[FieldName, Cells] = field(default_factory=dict)
    # The result: for each seat, its cells under SEAT_COLUMNS.
    seats: Sequence[Cells] = ()
    # Of a tracked game: the letters of its taps, and the digest of the result that they give.
    taps: str = ""
    result_digest: str = ""
    # The change that gave it its result, if that was a correction.
    correction: Change | None = None
    # When it began, by the clock at the table.
    clock: datetime = datetime.min
    # Its cells in user columns, by the key of a seat id and by column, the latest last.
    user_cells: dict[FieldName, str] = field(default_factory=dict)
    # The user columns in which it has a filled cell.
    user_columns: Sequence[str] = ()
    seat_ids: Lineup = ()
    # The id of the player who has each seat today.
    players: Lineup = ()
    # The founders of its campaign, or the team for whom it marks a city as won on paper.
    team: Lineup = ()
    # Its players and its team, and the players of its replaced or undone results.
    all_player_ids: Lineup = ()
    # If copies added it with different ids for its players: the first lineup, with each other one.
    added_twice: Sequence[tuple[Lineup, Lineup]] = ()
    # Whether it is in the history: finished, not deleted, and not a branch that awaits a choice.
    counts: bool = False

    def value(self, name: FieldName) -> str:
        """Return the first cell of a field, or "" if the game does not have that field."""
        return self.values.get(name, ("",))[0]

    def fields_of_kind(self, kind: str) -> dict[FieldName, Cells]:
        """Return the fields of a kind that a game can have several of, by the rest of their names.

        The field (KNOWN_AS, row id), which names an imported row that is this game, is returned
        under (row id,).
        """
        return {name[1:]: value for name, value in self.values.items() if name[0] == kind}

    @property
    def is_added(self) -> bool:
        """Whether a change that is not undone has added this game to the record.

        A game can be known without that: a note on a running game is recorded before its result is.
        """
        return bool(self.additions)

    @property
    def is_deleted(self) -> bool:
        return self.value(IS_DELETED) == YES

    @property
    def is_undecided_branch(self) -> bool:
        """Whether this is a second version of a game, and the user has not yet said if it counts.

        If so, History asks. The answer sets the field IS_DELETED to YES or NO, so until then the
        branch lacks that field.
        """
        return BRANCH_OF in self.values and IS_DELETED not in self.values

    def player_in_seat(self, seat_id: str) -> str:
        """Return the id of the player who has a seat today.

        A seat is known by the id of its first player, but renaming a player in this game alone
        gives it to someone else.
        """
        return self.value((GIVEN_TO, names.key(seat_id))) or seat_id

    def players_in_seats(self, seat_ids: Sequence[str]) -> Lineup:
        """Return the id of the player who has each of these seats today.

        A seat is known by its first player's id, and renaming a player in one game gives it to
        someone else. If Ann's seat was given to Bo, but Bo has another seat too, it goes back to
        Ann. She may then have two herself, so this repeats until nobody has.
        """
        players = list(map(self.player_in_seat, seat_ids))
        while len(set(map(names.key, players))) < len(players):
            seats_held = Counter(map(names.key, players))
            to_give_back = [
                index
                for index, player in enumerate(players)
                if player != seat_ids[index] and seats_held[names.key(player)] > 1
            ]
            if not to_give_back:
                break
            for index in to_give_back:
                players[index] = seat_ids[index]
        return tuple(players)

    def founders(self, ids_in_journal: Sequence[str] = ()) -> Lineup:
        """Return the ids of the players who founded the campaign that this game counts for.

        An unfinished game has them only in its journal, so the caller passes those. Renaming a
        player in this game alone does not move the game to another campaign.
        """
        stored_ids = ids_in_journal or self.values.get(CAMPAIGN, ())
        # Release 0.4.0 renamed a founder by storing a replacement in a field of the game.
        return tuple(
            self.value(old_releases.renamed_founder_field(founder_id)) or founder_id
            for founder_id in stored_ids
        )

    def seat_for_newcomer(self, player_id: str) -> tuple[str, dict[FieldName, Cells]]:
        """Return the seat id for a player whom an edit adds to this game, and any field to set.

        The seat id is normally the player's id, with no field. But if Ann's seat was given to Bo,
        and Ann is added again, her id already stands for Bo's seat. So another seat id is made up,
        with a field that says that this seat is Ann's.
        """
        seat_id = player_id
        while names.key(self.player_in_seat(seat_id)) != names.key(player_id):
            seat_id = new_player_id(original_name(player_id), seed=seat_id)
            given_to = (GIVEN_TO, names.key(seat_id))
            if given_to not in self.values:
                return seat_id, {given_to: [player_id]}
        return seat_id, {}


def taps_sort_key(taps: str) -> str:
    """Return a sort key for the taps of one game in several copies. The lowest is the one to keep.

    `taps` has a few letters for each tap. "~" sorts after every letter, so a game that was played
    further comes first: "bcd~" before "bc~". If the games diverge, the first differing tap decides,
    in the same way in every copy.
    """
    return f"{taps}~"


def read_seat_ids(seats: Iterable[Cells]) -> Lineup:
    """Return the id of the player who first had each seat of a stored result."""
    return tuple([_parse_seat_id(seat[_PLAYER_INDEX]) for seat in seats])


def result_digest(fields: GameFields) -> str:
    """Return the hash of the tracked result that a change adds or corrects, or "" if it has none.

    A correction applies only while the game's moves still give the result with this hash.
    """
    return fields.values.get(MOVES, ("",))[-1]  # The field holds the taps, and then this hash.


def fold(key: str, facts: Sequence[Fact], undone: Collection[str] = ()) -> RecordedGame:
    """Work out a game from its facts, given oldest first, skipping the changes in `undone`.

    The first addition gives the game's values, and each edit then overwrites some. `key` is what
    changes call the game, and also serves as its id.
    """
    additions = []
    edits = []
    for fact in facts:
        if fact.change.id in undone:
            continue
        if fact.is_addition:
            additions.append(fact)
        else:
            edits.append(fact)

    game = RecordedGame(key, key, facts)
    moves_recorded_at = ""
    if additions:
        game.position_added = additions[0].position
        game.additions = _put_superseded_last(additions, edits)
        _set_values(game, game.additions[0].fields)
        game.seats = game.additions[0].fields.seats
        moves_recorded_at = _take_furthest_moves(game)
    for edit in edits:
        _set_values(game, edit.fields)
        if _is_valid_correction(edit, game, moves_recorded_at):
            game.seats = edit.fields.seats
            game.correction = edit.change

    _fill_in_players(game)
    if game.user_cells:
        filled_columns = (
            column for (_seat, column), value in game.fields_of_kind(USER_CELL).items() if value[0]
        )
        game.user_columns = tuple(dict.fromkeys(filled_columns))
    if game.seats:
        game.clock = datetime.fromisoformat(game.values[DATE][0][:LOCAL_TIME_LENGTH])
        game.counts = not game.is_deleted and not game.is_undecided_branch
    return game


def _put_superseded_last(additions: list[Fact], edits: list[Fact]) -> list[Fact]:
    """Reorder the changes that add one game, so that an out-of-date one does not give its values.

    Two copies that upgraded from an earlier release may each have added the game. One version is
    out of date if the other copy had corrected it before upgrading: see `old_releases.py`.
    """
    if len(additions) == 1:
        return additions
    # Each is a list of the hashes of the versions that a copy's corrections went through.
    version_lists = [
        edit.fields.values[VERSIONS] for edit in edits if VERSIONS in edit.fields.values
    ]
    if not version_lists:
        return additions

    def is_superseded(addition: Fact) -> bool:
        is_migrated = addition.change.action == MIGRATED
        return is_migrated and old_releases.is_superseded(addition.fields, version_lists[-1])

    return sorted(additions, key=is_superseded)


def _set_values(game: RecordedGame, fields: GameFields) -> None:
    """Overwrite a game's fields with those that one change sets, as a step of folding it.

    Cells of the user's columns are also copied to `game.user_cells`, with the latest last.
    """
    game.values.update(fields.values)
    for name, value in fields.values.items():
        if name[0] == USER_CELL:
            seat_and_column = name[1:]
            game.user_cells.pop(seat_and_column, None)  # so that the latest comes last
            game.user_cells[seat_and_column] = value[0]


def _take_furthest_moves(game: RecordedGame) -> str:
    """Set a tracked game's taps and result from the latest state of play that was recorded.

    Each time a game is finished or reopened, a change adds it again, and the one that was played
    furthest counts. Return that change's time, by which `fold` tells whether a correction came
    after the moves, or "" if the game was not tracked.
    """
    tracked = [fact for fact in game.additions if MOVES in fact.fields.values]
    if not tracked:
        return ""
    furthest = min(tracked, key=lambda fact: taps_sort_key(fact.fields.value(MOVES)))
    game.taps = furthest.fields.value(MOVES)
    game.result_digest = result_digest(furthest.fields)
    # Take the seats from the earliest addition with that result. If that one was upgraded from an
    # earlier release, its seats may include a correction, which the later additions lack.
    for fact in tracked:
        if result_digest(fact.fields) == game.result_digest:
            game.seats = fact.fields.seats
            break
    return furthest.change.at


def _is_valid_correction(edit: Fact, game: RecordedGame, moves_recorded_at: str) -> bool:
    """Whether an edit holds a corrected result that `fold` should put in place of the game's.

    A correction of a tracked game stores the hash of the result that it corrected, and lapses once
    more moves give another result. A correction with no such hash applies if it was made after the
    moves were recorded, and always in an untracked game.
    """
    is_reopened = game.result_digest == OPEN
    if not edit.fields.seats or not game.additions or is_reopened:
        return False
    corrected_result = result_digest(edit.fields)
    if corrected_result == game.result_digest:
        return True
    return not corrected_result and edit.change.at > moves_recorded_at


def _fill_in_players(game: RecordedGame) -> None:
    """Work out a folded game's players, its campaign's team, and everyone it has ever named.

    The roster is built from these lists.
    """
    game.seat_ids = read_seat_ids(game.seats)
    is_only_a_result = len(game.facts) == 1 and game.seats and CAMPAIGN not in game.values
    # Most games are. Measured: this shortcut reads 2,000 games in 123 ms instead of 132 ms.
    if is_only_a_result:
        game.players = game.seat_ids
        game.all_player_ids = game.seat_ids
        return

    game.players = game.players_in_seats(game.seat_ids)
    game.team = game.founders() or game.players_in_seats(paper_win_team(game.values))
    everyone = [*game.players, *game.team]
    for fact in game.facts:
        seat_ids = read_seat_ids(fact.fields.seats) or paper_win_team(fact.fields.values)
        everyone += map(game.player_in_seat, seat_ids)
    game.all_player_ids = tuple(dict.fromkeys(everyone))
    if len(game.additions) > 1:
        game.added_twice = _pair_differing_lineups(game)


def paper_win_team(values: dict[FieldName, Cells]) -> Cells:
    """Return the ids of the team that marked a city as won on paper, or none for a real game."""
    return values.get(PAPER_WIN, ())[2:]  # after the city, and YES or NO


def _pair_differing_lineups(game: RecordedGame) -> list[tuple[Lineup, Lineup]]:
    """List how copies that each added this game differ in their players' ids.

    Each pair is the first list of ids and a different one. From these, the roster learns that the
    two copies' ids for Ann are one player. Additions that come from the journal all take their ids
    from that one file, so only the first of them is used.
    """
    lineups = []
    has_journal_lineup = False
    for fact in game.additions:
        is_from_journal = MOVES in fact.fields.values and fact.change.action != MIGRATED
        if not fact.fields.seats or (is_from_journal and has_journal_lineup):
            continue
        seat_ids = read_seat_ids(fact.fields.seats)
        lineups.append(tuple(_id_to_pair(game, seat_id) for seat_id in seat_ids))
        if is_from_journal:
            has_journal_lineup = True
    distinct = list(dict.fromkeys(lineups))
    return [(distinct[0], other) for other in distinct[1:]]


def _id_to_pair(game: RecordedGame, seat_id: str) -> str:
    """Return a seat's id for matching with another copy's ids for this game, or "" to skip it.

    Matched ids become one player. An id from release 0.4.0 is a bare name, "Ann", without the
    random tag of "Ann #bcdfghjkmn". If its seat has since been given to another player, that name
    may be someone else's by now, so it must not be matched.
    """
    was_given_away = game.player_in_seat(seat_id) != seat_id
    if was_given_away and not has_tag(seat_id):
        return ""
    return seat_id


def fold_branch(
    branch: RecordedGame, original: RecordedGame, undone: Collection[str]
) -> RecordedGame:
    """Fold a branch again, adding the edits that it inherits from the original game.

    The two are one game until the user chooses between them, so a note or a correction made before
    then reaches both. A deletion is not inherited: on a branch, that field holds the user's choice.
    """
    choice_times = [
        fact.change.at
        for fact in branch.facts
        if IS_DELETED in fact.fields.values and fact.change.id not in undone
    ]
    edits = [fact for fact in original.facts if not fact.is_addition]
    if choice_times:
        edits = [edit for edit in edits if edit.change.at < choice_times[0]]
    facts = [*map(_without_deletion, edits), *branch.facts]
    facts.sort(key=lambda fact: fact.position)
    game = fold(branch.key, facts, undone)
    game.facts = branch.facts
    return game


def _without_deletion(fact: Fact) -> Fact:
    """Return a copy of one edit to a game, without any deleting or restoring of that game.

    A branch inherits its original's edits in this form, so deleting the original leaves the branch.
    """
    values = dict(fact.fields.values)
    values.pop(IS_DELETED, None)
    return fact._replace(fields=GameFields(values, fact.fields.seats))


def preview_with_fields(game: RecordedGame, fields: GameFields) -> RecordedGame:
    """Return a copy of a game with these fields laid over it, to show a version that it could have.

    Seats that were given away stay with today's players.
    """
    preview = replace(game, values=dict(game.values), user_cells=dict(game.user_cells))
    values = {name: value for name, value in fields.values.items() if name[0] != GIVEN_TO}
    _set_values(preview, GameFields(values, seats=[]))
    preview.seats = fields.seats or game.seats
    preview.seat_ids = read_seat_ids(preview.seats)
    preview.players = game.players_in_seats(preview.seat_ids)
    return preview
