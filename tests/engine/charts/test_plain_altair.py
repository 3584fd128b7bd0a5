"""A chart in the hands of someone who knows Altair."""

import re
import subprocess
import sys

import altair as alt
import pandas as pd
import pytest
from playing import party_game

from engine import charts, history, notebook, stats
from engine.charts import comparisons, theme, wrapping
from scripts.rig import ROOT


@pytest.fixture(scope="module")
def drawn():
    games = history.sample()
    _heading, _findings, *figures = notebook.why_we_lose(games, history.sample_moves())
    return [*charts.two_words(games), *charts.duet(games), *charts.player(games, "Wren"), *figures]


@pytest.fixture
def standings():
    return charts.two_words(history.sample())[0]


def test_the_data_is_the_table_of_stats(standings):
    expected = stats.standings(history.sample())
    assert list(standings.data) == [*expected, "figure", "detail"]
    pd.testing.assert_frame_equal(standings.data[list(expected)], expected)


def test_every_chart_is_valid_and_its_data_holds_no_drawing(drawn):
    assert len(drawn) == 13
    for chart in drawn:
        chart.to_dict(validate=True)
        assert len(chart.data) > 1
        assert not {"x", "y", "top", "colour", "key"} & set(chart.data)
        for cell in chart.data.to_numpy().ravel():
            assert str(cell).isprintable() and not re.fullmatch("#[0-9a-f]{6,8}", str(cell))


def test_a_chart_takes_a_width_and_an_axis_and_keeps_the_rest_of_the_theme(drawn):
    with alt.theme.enable(theme.NAME):
        for chart in drawn:
            usual = chart.to_dict(validate=False)
            restyled = chart.properties(width=300).configure_axis(labelColor="red")
            expected = usual | {"width": 300}
            expected["config"]["axis"]["labelColor"] = "red"
            assert restyled.to_dict(validate=False) == expected
            assert expected["config"]["axis"]["labelFontSize"] == 15


def test_charts_can_be_joined_and_layered(standings):
    half = alt.Chart().mark_rule().encode(x=alt.datum(0.5))
    joined = ((standings + half) | standings).to_dict()
    assert [len(part["layer"]) for part in joined["hconcat"]] == [5, 4]


def test_joined_charts_keep_their_own_colours_and_their_own_taps():
    joined = alt.hconcat(*charts.player(history.sample(), "Wren")).to_dict()
    assert len({selection["name"] for selection in joined["params"]}) == 2
    for part in joined["hconcat"]:
        assert part["resolve"] == {"scale": {"color": "independent"}}


def test_making_charts_changes_none_of_altairs_settings():
    program = (
        "import altair as alt; from engine import charts, history, notebook;"
        "charts.duet(history.sample());"
        "print(alt.theme.active, alt.data_transformers.active, 'tableside' in alt.theme.names())"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.split() == ["default", "default", "True"]


@pytest.mark.parametrize(("before", "after"), [("default", "tableside"), ("dark", "dark")])
def test_drawing_offline_brings_the_theme_unless_another_was_chosen(before, after):
    with alt.theme.enable(before), alt.renderers.enable("default"):
        notebook.draw_charts_offline()
        assert alt.theme.active == after


def test_names_stay_whole_in_the_data_and_are_never_bare_keys(games, home):
    long_names = [f"Maximiliana Wolfeschlegelsteinhausen {letter}" for letter in "AB"]
    names = ["constructor", "__proto__", "<b>", "=1+1", *long_names]
    party_game(games, names[:3])
    party_game(games, names[3:])
    drawn = charts.two_words(history.load(home))
    assert len(drawn) == 4
    for chart in drawn:
        assert set(chart.data.iloc[:, 0]) == set(names)
        spec = chart.to_dict()
        del spec["datasets"]
        assert "'constructor'" not in repr(spec) and "'__proto__'" not in repr(spec)


@pytest.mark.parametrize(
    ("label", "lines"),
    [
        ("ann and bo", 1),
        ("ann and bob", 2),
        ("a" * 25, 3),
        ("ann-" + "b" * 11, 3),
        ("W" * 10, 2),
        ("王" * 11, 3),
    ],
)
def test_a_label_gets_the_lines_that_it_needs(label, lines):
    assert wrapping.fit_labels(["cy", label], letters=10).lines == lines


@pytest.mark.parametrize(("letters", "wraps"), [(37, False), (38, True)])
def test_a_bars_label_wraps_only_when_it_would_run_into_the_figure(letters, wraps):
    rows = pd.DataFrame({"label": ["a" * letters], "share": [0.5], "figure": ["50%"]})
    chart = comparisons.bar_chart(rows, "label", "share", ["red"])
    assert ("labelExpr" in chart.to_dict()["encoding"]["y"]["axis"]) is wraps
