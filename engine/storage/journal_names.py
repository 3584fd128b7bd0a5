"""Translation between the names in a journal's file, which never change, and today's names.

A journal binds each of its names to a seat id. The record says who has that seat, and what they
are called now. Say that Sam is renamed Samuel in the middle of a game. The screen then gets a
journal in which he is Samuel throughout, and his next move is still written to the file as Sam's.
"""

from collections.abc import Iterable
from dataclasses import replace

from ..play.journal import Entry, Journal, Note, Rename, Star
from ..players import names
from ..record import changes
from ..record.changes import GIVEN_TO, NOTE, Change, GameFields, fields_from_texts
from ..record.name_lookup import NameLookup, Seating
from ..record.record import Record
from . import journal_file, tracked_games


def names_today(record: Record, journal: Journal) -> dict[str, str]:
    """Map each player's name in a journal's file to their name today."""
    player_ids = record.game_by_key(journal.id).players_in_seats(journal.seat_ids)
    shown_names = map(names.make_valid, record.roster.lineup_names(player_ids))
    return dict(zip(journal.game.players, shown_names, strict=True))


def build_name_lookup(record: Record, unfinished: Iterable[Journal]) -> NameLookup:
    """Build the lookup that says which player a typed name means, counting unfinished games.

    A newcomer to a game that is still being played is not in the record yet, and must not become a
    second player when the name is typed again. The same goes for those who began that game's
    campaign.
    """
    running_lineups = []
    running_founders = []
    not_running = []
    for journal in unfinished:
        game = record.game_by_key(journal.id)
        lineup = _ids_by_name(record, game.players_in_seats(journal.seat_ids))
        founders = _ids_by_name(record, game.founders(journal.campaign))
        if journal.running and not game.is_deleted:
            running_lineups.append(lineup)
            running_founders.append(founders)
        else:
            not_running += [lineup, founders]
    return NameLookup(record, running_lineups, running_founders, not_running)


def _ids_by_name(record: Record, player_ids: tuple[str, ...]) -> Seating:
    """Map today's name of each of these players, who sit together, to their id."""
    return dict(zip(record.roster.lineup_names(player_ids), player_ids, strict=True))


def with_todays_names(record: Record, journal: Journal) -> Journal:
    """Return a journal as a screen shows it: with today's names, and its starred best clue.

    Renames and stars are stored in the record, so the journal's file does not know them. If nothing
    differs, the same object is returned.
    """
    game = record.game_by_key(journal.id)
    star = tracked_games.recorded_star(game)
    campaign = record.roster.lineup_names(game.founders(journal.campaign))
    today = names_today(record, journal)
    if any(old != new for old, new in today.items()):
        journal = _replay_with_names(journal, today)
    if star == journal.star and campaign == journal.campaign:
        return journal
    return replace(journal, star=star, campaign=campaign)


def _replay_with_names(journal: Journal, today: dict[str, str]) -> Journal:
    """Replay a journal with each name replaced by the one that `today` maps it to."""
    new_names = {names.key(old): new for old, new in today.items()}
    taken = set(map(names.key, today.values()))

    def rename(old: str) -> str:
        """Return the name to show for a name in the file.

        Somebody whose joining was undone is not in `today`. They keep their name, with a number
        after it if another player has that name now.
        """
        key = names.key(old)
        if key not in new_names:
            new_names[key] = names.with_free_number(old, taken) if key in taken else old
            taken.add(names.key(new_names[key]))
        return new_names[key]

    return journal_file.read(journal.id, journal_file.write(journal), rename)


def find_newcomers(entry: Entry, shown: Journal) -> list[str]:
    """Return the players who join a game with this move: the names in it that have no seat yet.

    The caller gives each a seat and a player's id. `shown` is the game's journal with today's
    names, which the move uses too.
    """
    line = journal_file.to_line(entry.action)
    seated = set(map(names.key, shown.game.players))
    return [name for name in (line.player, line.guesser) if name and names.key(name) not in seated]


def with_stored_names(
    record: Record, journal: Journal, entry: Entry, newcomer_ids: dict[str, str]
) -> tuple[Entry, list[Change]]:
    """Translate a new journal entry from today's names into those that the journal's file uses.

    A file keeps the names that it began with, so after Sam is renamed Samuel, his move is still
    stored as Sam's.

    `newcomer_ids` maps the name of each player who joins with this entry to their id. Each gets a
    seat, and a number after their name if the file already uses it for somebody else. Returns the
    entry, and any changes that the record must have before those seats are theirs.
    """
    game = record.game_by_key(journal.id)
    stored_names = {names.key(new): old for old, new in names_today(record, journal).items()}
    taken = set(map(names.key, [*journal.set_up.players, *journal.game.players]))
    new_players = []
    needed_changes = []
    for name, player_id in newcomer_ids.items():
        stored_name = names.with_free_number(name, taken) if names.key(name) in taken else name
        stored_names[names.key(name)] = stored_name
        seat_id, seat_fields = game.seat_for_newcomer(player_id)
        new_players.append((stored_name, seat_id))
        if seat_fields:
            sets = {game.key: GameFields(seat_fields, seats=[])}
            needed_changes.append(Change(changes.PLAYED, sets=sets))
    action = journal_file.rename_in_action(entry.action, lambda name: stored_names[names.key(name)])
    return replace(entry, action=action, new_players=tuple(new_players)), needed_changes


def change_for_remark(action: Note | Star | Rename, journal: Journal, lookup: NameLookup) -> Change:
    """Return the change for a tap that writes a note, stars the best clue or renames a player.

    Unlike moves, these go into the record, and not into the game's journal.
    """
    game = lookup.record.game_by_key(journal.id)
    if isinstance(action, Note):
        return Change(changes.NOTED, sets={game.key: fields_from_texts({NOTE: action.text})})
    if isinstance(action, Star):
        star_fields = tracked_games.fields_for_star(game, journal, action)
        return Change(changes.STARRED, sets={game.key: star_fields})
    return _change_for_rename(action, journal, lookup)


def _change_for_rename(rename: Rename, journal: Journal, lookup: NameLookup) -> Change:
    """Return the change that gives a seat of this game to the player who has the new name.

    A name that differs only in letter case is the same player's, so it changes in all their games.
    """
    new_name = rename.new.strip()
    if names.key(new_name) == names.key(rename.old):
        return lookup.make_rename(rename.old, new_name)
    name_keys = map(names.key, names_today(lookup.record, journal).values())
    seat_ids = dict(zip(name_keys, journal.seat_ids, strict=True))
    seat_key = names.key(seat_ids[names.key(rename.old)])
    game = lookup.record.game_by_key(journal.id)
    return Change(
        changes.RENAMED_IN_GAME,
        sets={game.key: fields_from_texts({(GIVEN_TO, seat_key): lookup.id_for_name(new_name)})},
        detail_rows=[("renamed_here", rename.old, new_name)],
    )
