"""Between the names in a journal's file, which never change, and the names of today.

A journal binds each of its names to a seat id. The record says who has that seat, and what they
are called now.
"""

from collections.abc import Iterable
from dataclasses import replace

from ..play.journal import Entry, Journal, Note, Rename, Star
from ..players import names
from ..record import changes
from ..record.changes import GIVEN_TO, NOTE, Change, GameFields, setting
from ..record.name_lookup import NameLookup, Seating
from ..record.record import Record
from . import journal_file, tracked_games


def names_today(record: Record, journal: Journal) -> dict[str, str]:
    """Today's name for each player, by their name in the journal."""
    players = record.game_by_key(journal.id).players_on(journal.seat_ids)
    shown_names = map(names.playable, record.roster.names_at(players))
    return dict(zip(journal.game.players, shown_names, strict=True))


def lookup_among(record: Record, unfinished: Iterable[Journal]) -> NameLookup:
    """A lookup that knows the players of these games too, and the teams that they play for."""
    running = []
    running_teams = []
    not_running = []
    for journal in unfinished:
        game = record.game_by_key(journal.id)
        seating = _seating(record, game.players_on(journal.seat_ids))
        team = _seating(record, game.founders(journal.campaign))
        if journal.running and not game.is_deleted:
            running.append(seating)
            running_teams.append(team)
        else:
            not_running += [seating, team]
    return NameLookup(record, running, running_teams, not_running)


def _seating(record: Record, players: tuple[str, ...]) -> Seating:
    return dict(zip(record.roster.names_at(players), players, strict=True))


def as_shown(record: Record, journal: Journal) -> Journal:
    """A journal with today's names, and with the record's star. It may be the same object."""
    game = record.game_by_key(journal.id)
    star = tracked_games.star_of(game)
    campaign = record.roster.names_at(game.founders(journal.campaign))
    today = names_today(record, journal)
    if any(old != new for old, new in today.items()):
        journal = _with_names(journal, today)
    if (star, campaign) == (journal.star, journal.campaign):
        return journal
    return replace(journal, star=star, campaign=campaign)


def _with_names(journal: Journal, today: dict[str, str]) -> Journal:
    new_names = {names.key(old): new for old, new in today.items()}
    taken = set(map(names.key, today.values()))

    def new_name(old: str) -> str:
        """Somebody whose joining was undone may have had the name that another has now."""
        if names.key(old) not in new_names:
            is_taken = names.key(old) in taken
            new_names[names.key(old)] = names.numbered(old, taken) if is_taken else old
            taken.add(names.key(new_names[names.key(old)]))
        return new_names[names.key(old)]

    return journal_file.read(journal.id, journal_file.write(journal), new_name)


def newcomers_in(entry: Entry, shown: Journal) -> list[str]:
    """The names in a move of those who are not in the game yet."""
    line = journal_file.line_of(entry.action)
    seated = set(map(names.key, shown.game.players))
    return [name for name in (line.player, line.guesser) if name and names.key(name) not in seated]


def as_stored(
    record: Record, journal: Journal, entry: Entry, newcomer_ids: dict[str, str]
) -> tuple[Entry, list[Change]]:
    """An entry in the journal's own names, and any change that a newcomer's seat needs first."""
    game = record.game_by_key(journal.id)
    stored_names = {names.key(new): old for old, new in names_today(record, journal).items()}
    taken = set(map(names.key, [*journal.set_up.players, *journal.game.players]))
    new_players = []
    needed = []
    for name, player_id in newcomer_ids.items():
        stored_name = names.numbered(name, taken) if names.key(name) in taken else name
        stored_names[names.key(name)] = stored_name
        seat_id, for_its_seat = game.new_seat_for(player_id)
        new_players.append((stored_name, seat_id))
        if for_its_seat:
            needed.append(Change(changes.PLAYED, sets={game.key: GameFields(for_its_seat, [])}))
    action = journal_file.renamed(entry.action, lambda name: stored_names[names.key(name)])
    return replace(entry, action=action, new_players=tuple(new_players)), needed


def change_for(action: Note | Star | Rename, journal: Journal, lookup: NameLookup) -> Change:
    """The change for a tap that goes into the record, and not into the journal."""
    record = lookup.record
    game = record.game_by_key(journal.id)
    if isinstance(action, Note):
        return Change(changes.NOTED, sets={game.key: setting({NOTE: action.text})})
    if isinstance(action, Star):
        star = tracked_games.starring(game, journal, action)
        return Change(changes.STARRED, sets={game.key: star})
    new_name = action.new.strip()
    if names.key(new_name) == names.key(action.old):  # Letter case parts no players.
        return lookup.renaming(action.old, new_name)
    shown_names = map(names.key, names_today(record, journal).values())
    seat_id = dict(zip(shown_names, journal.seat_ids, strict=True))[names.key(action.old)]
    sets = {game.key: setting({(GIVEN_TO, names.key(seat_id)): lookup.id_for(new_name)})}
    return Change(
        changes.RENAMED_IN_GAME, sets=sets, about=[("renamed_here", action.old, new_name)]
    )
