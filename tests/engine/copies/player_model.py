"""Who each seat really is, and what they are called, worked out apart from the record's roster.

It is told what each step asked for, and checks at that moment which ids the step referred to. Later
it learns from a record only which changes are in force, in which order, and which games count.
"""

import re

from engine.record.changes import BRANCH_OF
from engine.record.roster import has_tag, original_name


class PlayerModel:
    def __init__(self):
        # By game id, who sat down.
        self.seats = {}
        # By the id of the change that did it.
        self.renames, self.merges, self.seats_given, self.imports = {}, {}, {}, {}

    def table(self, record, game):
        """Who has each seat. It is the record's word for what the model was not there to see."""
        seated = self._first_table(record, game)
        if not seated or BRANCH_OF in game.values or self._is_corrected_import(record, game):
            return list(game.players)
        given = list(seated)
        for change in record.changes_in_force:
            game_id, place, player = self.seats_given.get(change.id, ("", 0, ""))
            if game_id == game.id:
                given[place] = player
        return given if len(set(given)) == len(given) else list(game.players)

    def _is_corrected_import(self, record, game):
        """Its seats are then those of whichever import was corrected, even one that is undone."""
        imports = [change for change in self.imports if change in record.changes]
        return game.correction and sum(game.id in self.imports[one] for one in imports) > 1

    def _first_table(self, record, game):
        imported = self._imported_tables(record, game.id)
        return imported[0] if imported else self.seats.get(game.id)

    def _imported_tables(self, record, game_id):
        imports = (self.imports.get(change.id, {}) for change in record.changes_in_force)
        return [tables[game_id] for tables in imports if game_id in tables]

    def names(self, record):
        """Two functions of a player: their group, and the names that it may have."""
        tables = [
            self.table(record, game) for game in record.games.values()
        ] + record.campaign_teams
        groups, own_names, last_named = {}, {}, {}

        def group(player):
            return groups.get(player.lower(), {player.lower()})

        def join(one, other):
            both = group(one) | group(other)
            if any(len(both & set(map(str.lower, table))) > 1 for table in tables):
                return False
            groups.update(dict.fromkeys(both, both))
            return True

        def had_a_name_in_common(one, other):
            return record.roster.all_name_keys(one) & record.roster.all_name_keys(other)

        for game_id in record.all_games:
            first, *others = self._imported_tables(record, game_id) or [[]]
            for table in others:
                for one, other in zip(first, table, strict=True):
                    if had_a_name_in_common(one, other) and (has_tag(one) or has_tag(other)):
                        join(one, other)
        for place, change in enumerate(record.changes_in_force):
            heads, new_name = self.renames.get(change.id, ((), ""))
            own_names |= dict.fromkeys(map(str.lower, heads), new_name)
            last_named |= dict.fromkeys(map(str.lower, heads), place)
            heads, target = self.merges.get(change.id, ((), ""))
            if [head for head in heads if join(head, target)]:
                last_named[target.lower()] = place

        def names_of(player):
            """Several only if nobody in the group was named, or one change named two of them."""
            latest = max(last_named.get(member, -1) for member in group(player))
            heads = (m for m in group(player) if last_named.get(m, -1) == latest)
            return {without_number(own_names.get(head, original_name(head))) for head in heads}

        return group, names_of

    def check(self, record):
        """Each seat shows its own player's name, and two who sat together show two."""
        _group, names_of = self.names(record)
        shown_as = {}
        for game in record.games.values():
            table, shown = self.table(record, game), record.player_names(game)
            assert len(set(shown)) == len(table)
            for player, name in zip(table, shown, strict=True):
                assert without_number(name) in names_of(player), (game.id, player)
                assert shown_as.setdefault(player.lower(), name) == name

    def check_typed(self, record, name, player):
        """A typed name gave whoever had it in this record, or a new player if nobody did."""
        _group, names_of = self.names(record)
        assert without_number(name) in names_of(player)
        is_in_use = name.lower() in map(str.lower, record.games_played)
        assert record.roster.knows(player) or not is_in_use

    def check_reach(self, record, old, heads):
        """A rename or merge refers to the group of each seat that was shown under the old name."""
        group, names_of = self.names(record)
        reached = {member for head in heads for member in group(head)}
        assert all(without_number(old) in names_of(head) for head in heads)
        for game in record.games.values():
            for player, name in zip(
                self.table(record, game), record.player_names(game), strict=True
            ):
                assert (player.lower() in reached) == (name == old)


def without_number(name):
    return re.sub(r" \(\d+\)$", "", name).lower()
