"""Old backups, second homes and spreadsheets. Each of these stories once lost or doubled a game."""

from copies import LOG, held_open

from engine import history, stats
from engine.play.journal import Note, Star
from engine.storage import store


def test_a_save_in_a_western_encoding_fuses_no_players(desk):
    desk.duet("Аня"), desk.duet("Ира")
    desk.save(desk.sheet(), "cp1252")
    assert desk.players() == {"Аня", "Ира", "Bo"} and not desk.warnings()
    desk.duet()
    assert "Аня" in {row["player"] for row in desk.sheet()}


def test_a_backup_restores_what_counts_and_keeps_what_waits(desk, other):
    desk.imports(LOG)
    first, *rows = desk.sheet()
    typed = {"game_id": "1", "played_at": "2024-05-05", "game": "duet"}
    odd = [typed | {"player": "Ann"}, typed | {"player": "x" * 61}]
    desk.save([first | {"player": "Ann\nSmith"}, *rows, *odd])
    skipped = other.takes(desk).skipped
    assert other.rows() == desk.rows() and len(skipped) == 2
    assert "Row 2: A name cannot hold a line break" in skipped[0].why
    (kept,) = (other.home / "set-aside").iterdir()
    assert b"Ann\nSmith" in kept.read_bytes() and b"x" * 61 in kept.read_bytes()


def test_a_game_that_lost_its_winners_row_stands_whole(desk):
    _first, last = desk.imports(LOG).added
    desk.save(desk.sheet()[:-1])
    assert desk.column(last, "won") == [False, False, False, True]
    assert store.missing_games(desk.home) == [last]


def test_imported_games_outlast_a_cut_and_it_spreads_to_no_pocket(desk, pocket):
    games = desk.imports(LOG).added
    pocket.takes(desk)
    desk.save(desk.sheet()[:-4])
    assert desk.imports(LOG).known == games
    desk.exchanges(pocket)
    assert tuple(pocket.rows()) == games


def test_a_deletion_travels_between_homes_and_sticks(desk, other):
    game = desk.duet()
    other.takes(desk)
    older = other.backup()
    desk.delete(game)
    assert other.takes(desk).deleted == (game,)
    desk.takes(other), desk.imports(older)
    assert desk.rows() == other.rows() == {}


def test_a_header_that_was_sorted_down_hides_nothing(desk):
    desk.imports(LOG)
    before, rows = desk.rows(), desk.sheet()
    rows[0]["note"] = "above the header"
    desk.save(sorted([list(rows[0]), *(list(row.values()) for row in rows)]))
    assert not desk.warnings() and store.missing_games(desk.home) == []
    assert list(desk.rows()) == list(before)
    assert set(desk.column(rows[0]["game_id"], "note")) == {"above the header"}


def test_letter_case_parts_no_players(desk, pocket):
    desk.duet("Ann"), pocket.duet("ann")
    desk.exchanges(pocket)
    assert stats.duet_by_pair(history.load(desk.home))["games"].tolist() == [2]
    assert not history.moves(desk.home)["corrected"].any()


def test_a_note_here_and_a_star_there_make_one_game_with_both(desk, pocket):
    game = desk.duet()
    pocket.takes(desk)
    desk.tap(game, Note("a loud night")), pocket.tap(game, Star(0, "harbour 2"))
    desk.exchanges(pocket)
    assert list(pocket.rows()) == [game]
    assert desk.column(game, "note") == ["a loud night"] * 2
    assert desk.column(game, "best_clue") == ["harbour 2", ""]


def test_a_note_is_kept_while_the_history_is_held_open(desk):
    game = desk.duet()
    with held_open():
        desk.tap(game, Note("a loud night"))
        assert desk.column(game, "note") == ["a loud night"] * 2
        assert desk.sheet()[0]["note"] == ""
    desk.games.settle_and_list_running()  # as when Play is opened
    assert desk.sheet()[0]["note"] == "a loud night"


def test_an_old_backup_and_a_pocket_bring_back_every_game_and_edit(desk, pocket, other):
    game = desk.duet()
    last_month = desk.backup()
    desk.imports(LOG), desk.duet("Ann", "Cy"), desk.correct(game, note="worth keeping")
    pocket.takes(desk)
    other.imports(last_month)
    report = other.takes(pocket)
    assert len(report.added) == 3 and "worth keeping" in " ".join(report.assumed)
    pocket.takes(other)
    assert other.rows() == pocket.rows() == desk.rows()


def test_an_old_rename_does_not_take_a_new_player(desk, pocket):
    desk.duet("Sam")
    desk.rename("Sam", "Samantha")
    desk.duet("Sam")
    game = pocket.duet("Sam")
    desk.takes(pocket)
    assert desk.column(game, "player") == ["Sam", "Bo"]


def test_a_pockets_note_does_not_overwrite_a_later_one(desk, pocket):
    game = desk.duet()
    pocket.takes(desk)
    pocket.tap(game, Note("lol"))
    desk.correct(game, note="Grandma's last game with us")
    desk.exchanges(pocket)
    assert set(desk.column(game, "note")) == {"Grandma's last game with us"}


def test_a_pocket_with_two_homes_misses_no_rename(desk, pocket, other):
    desk.duet()
    pocket.takes(desk)
    game = pocket.duet()
    desk.rename("Ann", "Anna")
    other.imports(LOG)
    pocket.takes(other), pocket.takes(desk), desk.takes(pocket)
    assert desk.column(game, "player") == ["Anna", "Bo"]


def test_a_restore_after_a_trial_game_keeps_the_renames(desk, pocket, other):
    desk.duet()
    pocket.takes(desk)
    pocket.duet()
    desk.rename("Ann", "Anna")
    other.delete(other.duet("X", "Y"))
    other.takes(desk), other.takes(pocket)
    assert other.players() == {"Anna", "Bo"}


def test_a_stale_save_undoes_no_deletion_and_no_rename(desk):
    kept, trial = desk.duet(), desk.duet("Cy")
    open_in_a_spreadsheet = desk.sheet()
    desk.delete(trial), desk.rename("Ann", "Anna")
    desk.save(open_in_a_spreadsheet)
    assert list(desk.rows()) == [kept] and not desk.warnings()
    assert (
        desk.column(kept, "player") == list(history.game(kept, desk.home).players) == ["Anna", "Bo"]
    )
