"""A log that was mended or has grown, and one whose games a pocket has too."""

import pytest
from test_importing_again import bring, log_of

from engine.imports import formats, importer
from engine.imports.options import ImportOptions
from engine.imports.report import MatchAnswer, PreviewDecisions
from engine.storage import store

ROW_FOR_EACH = "Date,Game,Player,Score\n"
# A log, of whose games the first is deleted, and the same log later.
READ_OTHERWISE = {
    "a first win shows that the others were lost": (
        "Date,Game,Players,Winner\n2025-01-02,Duet,Ann+Bo,\n2025-01-03,Duet,Ann+Bo,\n",
        "Date,Game,Players,Winner\n2025-01-02,Duet,Ann+Bo,\n2025-01-03,Duet,Ann+Bo,\n"
        "2025-01-04,Duet,Ann+Bo,Ann+Bo\n",
    ),
    "old scores are filled in": (
        "Date,Game,Players,Result,Score\n2025-01-02,Duet,Ann+Bo,lost,\n"
        "2025-01-03,Duet,Ann+Bo,lost,\n",
        "Date,Game,Players,Result,Score\n2025-01-02,Duet,Ann+Bo,lost,11\n"
        "2025-01-03,Duet,Ann+Bo,lost,12\n2025-01-04,Duet,Ann+Bo,lost,9\n",
    ),
    "a merged spelling is mended": (
        log_of("won", players="Anne+Bo") + "\n2025-01-03,Duet,Ann+Cy,lost",
        log_of("won") + "\n2025-01-03,Duet,Ann+Cy,lost\n2025-01-04,Duet,Ann+Bo,lost",
    ),
}


@pytest.mark.parametrize("how", READ_OTHERWISE)
def test_a_deleted_game_stays_deleted_when_its_row_is_read_otherwise(desk, how):
    log, later = READ_OTHERWISE[how]
    first, _second = bring(desk.home, log).added
    if "Anne" in desk.players():
        desk.rename("Anne", "Ann")
    desk.delete(first)
    assert [game[:10] for game in bring(desk.home, later).added] == ["2025-01-04"]
    assert len(desk.rows()) == 2


def test_a_forgotten_players_row_is_shown_beside_the_game(desk):
    rows = ["Ann,6", "Bo,4", "Cy,2", "Di,3"]
    logs = [ROW_FOR_EACH + "".join(f"2025-01-02,Two Words,{r}\n" for r in rows[:n]) for n in (3, 4)]
    (game,) = bring(desk.home, logs[0]).added
    report = bring(desk.home, logs[1])
    (both,) = report.differing
    assert report.added == () and "Di" in both.in_file and "Di" not in both.here
    bring(desk.home, logs[1], take=True)
    assert list(desk.rows()) == [game] and desk.column(game) == [6, 4, 2, 3]


@pytest.mark.parametrize("mended", ["2025-01-05,Duet,Ann+Cy,won", "2025-01-03,Duet,Ann+Di,won"])
def test_a_row_with_a_mended_date_or_player_is_shown_beside_the_game(desk, mended):
    row = "2025-01-03,Duet,Ann+Cy,won"
    log = f"{log_of('lost')}\n{row}\n2025-02-01,Duet,Ann+Bo,lost"
    bring(desk.home, log)
    report = bring(desk.home, log.replace(row, mended))
    assert report.added == () and len(report.differing) == 1


def test_a_game_after_midnight_that_was_read_as_written_can_be_moved_to_its_evening(desk):
    rows = (f"2025-01-02,{time},Duet,Ann+Bo,won\n" for time in ("22:30", "23:30", "00:20"))
    log = "Date,Time,Game,Players,Result\n" + "".join(rows)
    *_before_midnight, last = bring(desk.home, log, small_hours="as_written").added
    assert bring(desk.home, log, take=True, small_hours="next_day").replaced == (last,)
    assert f"{desk.column(last, 'played_at')[0]:%F %R}" == "2025-01-03 00:20"
    assert len(desk.rows()) == 3


def test_a_log_that_drops_its_oldest_rows_still_adds_its_new_ones(desk):
    rows = [f"\n2025-01-0{day},Duet,Ann+Bo,won" for day in (1, 2, 3)]
    bring(desk.home, log_of() + "".join(rows[:2]))
    assert len(bring(desk.home, log_of() + "".join(rows[1:])).added) == 1


@pytest.mark.parametrize("is_log_first", [False, True])
def test_a_game_in_a_log_and_in_a_pocket_counts_once(desk, pocket, is_log_first):
    game = pocket.whole()
    log = f"Date,Game,Players,Winner\n{game[:10]},Two Words,Ann+Bo+Cy,Ann\n"
    files = [log, pocket.backup()] if is_log_first else [pocket.backup(), log]
    reports = [desk.imports(file) for file in files]
    assert len(reports[1].compared) == 1
    desk.exchanges(pocket)
    assert list(desk.rows()) == [game] and desk.imports(log).added == ()


def test_a_lookalike_in_a_backup_can_be_added_as_another_game(desk, pocket):
    game = pocket.whole()
    desk.imports(f"Date,Game,Players,Winner\n{game[:10]},Two Words,Ann+Bo+Cy,Ann\n")
    parsed = formats.parse_file(pocket.backup(), ImportOptions())
    importer.carry_out_import(parsed, desk.home, "file", PreviewDecisions({game: MatchAnswer.ADD}))
    desk.exchanges(pocket)
    assert len(desk.rows()) == 2


def fill_in_column(copy, heading, **texts_by_player):
    copy.save([row | {heading: texts_by_player.get(row["player"], "")} for row in copy.sheet()])
    copy.rows()


@pytest.mark.parametrize("who_merges", ["desk", "other", "both"])
def test_the_survivor_of_two_duplicates_inherits_the_user_cells_that_it_lacks(
    desk, other, who_merges
):
    game = other.whole()
    fill_in_column(other, "Snacks", Bo="figs")
    desk.imports(f"Date,Game,Players,Winner\n{game[:10]},Two Words,Cy+Bo+Ann,Ann\n")
    fill_in_column(desk, "Snacks", Cy="=nuts", Bo="crisps")
    fill_in_column(desk, "Chair", Ann="7")
    from_desk, from_other = desk.backup(), other.backup()
    if who_merges != "other":
        desk.imports(from_other)
    if who_merges != "desk":
        other.imports(from_desk)
    desk.exchanges(other)
    assert list(desk.rows()) == [game]
    assert desk.column(game, "player") == ["Ann", "Bo", "Cy"]
    assert desk.column(game, "Snacks") == ["", "figs", "=nuts"]
    assert desk.column(game, "Chair") == ["7", "", ""]


@pytest.mark.parametrize("own_founders", [[], ["Bo", "Di"]])
def test_the_survivor_of_two_duplicates_inherits_a_campaign_if_it_has_none(
    desk, other, own_founders
):
    game = other.duet()
    other.correct(game, founders=own_founders)
    (logged,) = desk.imports(f"Date,Game,Players,Result\n{game[:10]},Duet,Bo+Ann,lost\n").added
    desk.correct(logged, founders=["Ann", "Cy"])
    desk.exchanges(other)
    for copy in (desk, other):
        record = store.read(copy.home)
        assert list(record.games) == [game]
        founders = record.roster.lineup_names(record.games[game].team)
        assert list(founders) == (own_founders or ["Ann", "Cy"])
