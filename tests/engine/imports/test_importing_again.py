"""A file whose games the history has in part, or in another version."""

import json
import shutil
from dataclasses import replace
from datetime import timedelta

import folders
import pytest
from copies import undo_latest
from playing import won_duet

from engine import history
from engine.editing import change_list, edits, renames
from engine.imports import formats, importer
from engine.imports.options import ImportOptions
from engine.imports.report import MatchAnswer, PreviewDecisions
from engine.record import result_rows

SAMPLES = folders.FIXTURES / "imports"
AS_RELEASED = sorted((SAMPLES / "as-released").glob("*.csv"))
AS_RELEASED += sorted((SAMPLES / "as-released-8413183").glob("*.csv"))
GAME_OF = {"dash_for_absent": "two_words", "duet_column_per_player": "duet"}


def bring(home, data, take=None, name="file", **answers):
    """With `take`, that is the answer for every game that differs."""
    parsed = formats.parse_file(
        data.encode() if isinstance(data, str) else data, ImportOptions(answers=answers)
    )
    differing = (
        importer.plan_import(parsed, home, PreviewDecisions()).report.differing
        if take is not None
        else ()
    )
    return importer.carry_out_import(
        parsed, home, name, PreviewDecisions({d.id: MatchAnswer.TAKE for d in differing if take})
    )


def log_of(*results, players="Ann+Bo", day="2024-01-13"):
    return "Date,Game,Players,Result" + "".join(f"\n{day},Duet,{players},{r}" for r in results)


def wins(home):
    return history.load(home).drop_duplicates("game_id")["won"].tolist()


def test_answers_are_remembered_for_the_same_headings(home, tmp_path):
    path, log = tmp_path / "log.csv", "Date,Ann,Bo,Cy,Pretzels\n02/03/2026,5,3,2,9"
    path.write_text(log)
    history.import_file(
        path, home, game="two_words", day_first=True, columns={"left_out": "Pretzels"}
    )
    path.write_text(f"{log}\n02/04/2026,3,6,3,1")
    report = history.import_file(path, home)
    assert (len(report.added), len(report.known), report.skipped) == (1, 1, ())
    assert report.added[0].startswith("2026-04-02")
    assert set(history.load(home)["player"]) == {"Ann", "Bo", "Cy"}


@pytest.mark.parametrize("export", [history.backup, history.export_csv])
def test_our_plays_by_way_of_bg_stats_are_not_doubled(games, home, tmp_path, export):
    won_duet(games)
    history.export_bgstats(tmp_path / "plays", home), export(tmp_path / "ours", home)
    for name in ("plays", "ours", "plays", "ours"):
        history.import_file(tmp_path / name, tmp_path / "other")
        assert history.load(tmp_path / "other")["game_id"].nunique() == 1


def test_a_near_name_can_be_taken_for_the_known_one_in_a_log_and_in_a_backup(home, tmp_path):
    bring(home, log_of("won", players="Priya+Bo"))
    bring(tmp_path / "other", log_of("won", players="Pryia+Cy", day="2024-02-01"))
    for data in (backup_of(tmp_path / "other"), log_of("lost", players="Pirya+Di").encode()):
        parsed = formats.parse_file(data, ImportOptions())
        [name] = importer.plan_import(parsed, home, PreviewDecisions()).report.name_questions
        assert (name.known_as, name.is_same) == ("Priya", False)
        importer.carry_out_import(parsed, home, "file", PreviewDecisions(names={name.name: True}))
    assert bring(home, log_of("lost", players="Pirya+Di")).added == ()
    assert set(history.load(home)["player"]) == {"Priya", "Bo", "Cy", "Di"}


def edit(home, game_id, **values):
    play = result_rows.untracked_game_from_rows(edits.read_game_rows(home, game_id))
    edits.correct(home, game_id, replace(play, **values))


def record_of(home):
    rows = history.load(home).sort_values(["game_id", "player"]).reset_index(drop=True)
    journals = {path.relative_to(home): path.read_bytes() for path in home.glob("games/*/*.csv")}
    return rows.to_csv(), journals


def backup_of(home):
    history.backup(home.parent / "backup.zip", home)
    return (home.parent / "backup.zip").read_bytes()


@pytest.mark.parametrize("released", AS_RELEASED, ids=lambda path: path.stem)
def test_what_a_release_read_is_known_and_can_be_put_right(home, tmp_path, released):
    folder = "shapes" if released.parent.name == "as-released" else "misread"
    data = next(SAMPLES.glob(f"{folder}/{released.stem}.*")).read_bytes()
    game = GAME_OF.get(released.stem, "")
    bring(tmp_path / "afresh", data, game=game)
    home.mkdir()
    shutil.copy(released, home / "history.csv")
    before = history.load(home)

    report = bring(home, data, game=game)
    # The first skipped one of the first file's rows, and took three games of the second for one.
    assert len(report.added) == {
        "head_count_and_winners": 1,
        "times_played": 2,
        "slash_players": 2,
    }.get(released.stem, 0)
    assert history.load(home)["game_id"].isin(before["game_id"]).sum() == len(before)

    bring(home, data, take=True, game=game)
    shown = ["played_at", "game", "player", "score", "won"]
    here, afresh = (history.load(h)[shown].sort_values(shown) for h in (home, tmp_path / "afresh"))
    assert here.to_csv(index=False) == afresh.to_csv(index=False)
    assert not bring(home, data, game=game).differing


def test_rows_whose_old_and_new_readings_cross_are_all_known(home):
    """The first release read a tick as unknown, and X as a win."""
    bring(home, "Date,Game,Players,Won?" + "".join(f"\n2024-01-13,Duet,Ann+Bo,{x}" for x in "?w?"))
    log = "Date,Game,Players,Won?" + "".join(f"\n2024-01-13,Duet,Ann+Bo,{x}" for x in "✓X✓")
    assert bring(home, log, take=True).added == ()
    assert sorted(history.load(home)["won"]) == [False] * 2 + [True] * 4


ON_BGG = '<plays><play id="77" date="2024-03-01"><item name="Duet"/></play></plays>'


def in_bgstats(**more):
    play = {"uuid": "U", "gameRefId": 1, "playDate": "2024-03-01 20:00:00"} | more
    return json.dumps({"games": [{"id": 1, "name": "Duet"}], "plays": [play]})


@pytest.mark.parametrize(
    "files",
    [
        [ON_BGG, in_bgstats(bggId=77)],
        [in_bgstats(bggId=77), ON_BGG, in_bgstats(bggId=0)],
        [in_bgstats(bggId=0), in_bgstats(bggId=77)],
    ],
)
def test_a_play_from_both_apps_counts_once(home, files):
    reports = [bring(home, file) for file in files]
    assert [len(report.added) for report in reports] == [1] + [0] * (len(files) - 1)
    assert not any(report.differing for report in reports)


def test_a_mended_row_is_paired_in_plain_sight_and_ours_stays(home):
    mended = log_of("won", "won")
    bring(home, log_of("won", "lost"))
    before = record_of(home)
    report = bring(home, mended)
    assert (len(report.known), record_of(home)) == (2, before)
    assert "(Row 3) differs. Kept as it is here" in " ".join(report.assumed)
    assert bring(home, mended, name="renamed").compared[0].options == (
        MatchAnswer.KEEP,
        MatchAnswer.TAKE,
    )
    assert bring(home, mended, take=True).replaced
    assert (len(wins(home)), bring(home, mended).differing) == (2, [])


def test_a_lookalike_can_be_added_as_another_game_for_good(home):
    bring(home, log_of("won"))
    parsed = formats.parse_file(log_of("lost").encode(), ImportOptions())
    [pairing] = importer.plan_import(parsed, home, PreviewDecisions()).report.compared
    importer.carry_out_import(parsed, home, "file", PreviewDecisions({pairing.id: MatchAnswer.ADD}))
    assert len(bring(home, log_of("won", "lost")).known) == 2
    assert wins(home) == [True, False]


def test_another_log_of_the_same_evening_is_not_paired_by_order(home):
    bring(home, log_of("won"))
    report = bring(home, log_of("lost").replace("Result", "Outcome"))
    assert wins(home) == [True, False]
    assert "is added as another" in report.warnings[0]


def test_a_new_row_that_reads_as_a_mended_row_once_did_is_a_new_game(home):
    bring(home, log_of("won", "won"))
    bring(home, log_of("won", "lost"), take=True)
    for added in (1, 0):
        assert len(bring(home, log_of("won", "lost", "won")).added) == added
    assert wins(home) == [True, False, True]


def evening_in_bgstats(*plays):
    def play(uuid, at, won):
        scores = [{"playerRefId": seat, "winner": won} for seat in (1, 2)]
        return {"uuid": uuid, "gameRefId": 1, "playDate": f"{at:%F %T}", "playerScores": scores}

    players = [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}]
    games = [{"id": 1, "name": "Duet"}]
    return json.dumps({"games": games, "players": players, "plays": [play(*p) for p in plays]})


def test_of_three_plays_in_a_night_only_the_tracked_one_is_known(games, home):
    tracked = won_duet(games)
    at, minute = history.load(home)["played_at"][0], timedelta(minutes=1)
    plays = [("a", at - 20 * minute, True), ("b", at, False), ("c", at + 2 * minute, True)]
    report = bring(home, evening_in_bgstats(*plays))
    assert (len(report.added), report.known) == (2, (tracked,))
    assert "(Play 3" in report.compared[0].title
    # Its second id in one app makes another game, however like it is.
    assert len(bring(home, evening_in_bgstats(("d", at, True))).added) == 1
    edits.delete(home, tracked)
    assert not bring(home, evening_in_bgstats(*plays)).added


def test_a_like_play_hours_later_is_another_game(home):
    bring(home, log_of("won", day="2024-01-13 14:00"))
    at = history.load(home)["played_at"][0]
    assert bring(home, evening_in_bgstats(("a", at + timedelta(hours=3), True))).added


def test_a_deleted_game_comes_back_only_if_asked_for(home, tmp_path):
    edits.delete(home, bring(home, log_of("won")).added[0])
    bring(tmp_path / "restored", backup_of(home))
    for folder in (home, tmp_path / "restored"):
        report = bring(folder, log_of("won"))
        assert (report.added, report.differing[0].here) == ((), "Deleted")
    bring(home, log_of("won"), take=True)
    assert wins(home) == [True]


def test_a_new_game_is_not_taken_for_a_deleted_one_of_that_day(home):
    edits.delete(home, bring(home, log_of("won")).added[0])
    assert len(bring(home, log_of("lost")).added) == 1


def test_another_tables_game_under_the_same_name_and_headings_is_added(home):
    bring(home, log_of("won"), name="log.csv")
    assert len(bring(home, log_of("won", players="Ann+Cy"), name="log.csv").added) == 1


def test_a_mended_row_finds_its_game_after_a_merge_and_a_new_date(home):
    [game] = bring(home, log_of("won", players="Annie+Bobby")).added
    bring(home, log_of("won", day="2023-05-05"), name="another")
    renames.rename(home, "Annie", "Ann")
    renames.rename(home, "Bobby", "Bo")
    edit(home, game, played_at=edits.read_game_rows(home, game)[0]["played_at"] - timedelta(days=9))
    report = bring(home, log_of("lost", players="Annie+Bobby") + "\n2024-02-02,Duet,Annie+Cy,won")
    assert (len(report.added), report.known) == (1, (game,))
    assert set(history.load(home)["player"]) == {"Ann", "Bo", "Cy"}
    assert "Annie is read as Ann." in report.assumed


def test_an_undone_import_is_forgotten_whatever_came_after_it(home):
    bring(home, log_of("won"))
    bring(home, log_of("won", day="2024-02-02"))
    edits.undo(home, history.changes(home)["change_id"][1])
    assert len(bring(home, log_of("won")).added) == 1


def test_an_import_can_be_undone_after_a_note_and_a_deletion_and_redone(home):
    noted, deleted = bring(home, log_of("won", "lost")).added
    imported = history.changes(home)["change_id"][0]
    edit(home, noted, note="With cake")
    edits.delete(home, deleted)
    edits.undo(home, imported)
    assert wins(home) == []
    undo_latest(home)
    assert history.load(home)["note"].tolist() == ["With cake"] * 2
    assert not bring(home, log_of("won", "lost")).added


def test_an_import_is_one_change_that_keeps_its_skipped_rows(games, home):
    won_duet(games)
    before = record_of(home)
    report = bring(home, (SAMPLES / "homemade.csv").read_bytes())
    [listed] = change_list.list_changes(home)
    assert list(map(list, listed.change.details("skipped"))) == [
        ["Row 6", "“Chess” is another game."]
    ]
    assert [said for (said,) in listed.change.details("assumed")] == list(report.assumed)
    undo_latest(home)
    assert record_of(home) == before


def test_an_export_saved_without_seconds_or_some_columns_does_not_differ(games, home):
    won_duet(games)
    rows = history.load(home)[["game_id", "played_at", "game", "player", "won"]]
    report = bring(home, rows.to_csv(index=False, date_format="%Y-%m-%d %H:%M"))
    assert (len(report.known), report.differing) == (1, [])
