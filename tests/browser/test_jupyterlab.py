import os
import sys
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect

from engine import history
from engine.editing import renames
from scripts import rig, scenes

NOTEBOOK = (sys.executable, str(rig.ROOT / "launcher.py"), "notebook", "--port")
CHART = "application/vnd.vegalite.v5+json"
NAMES = ["constructor", "__proto__", "<b>", "Maximiliana Wolfeschlegelsteinhausen Bergerdorff"]
TOKEN = "for-this-test"
PATIENCE = 120_000
# The share of a drawing that is in colour: a chart's marks, rather than its paper and its axes.
COLOURED = """(image) => {
  const canvas = new OffscreenCanvas(image.width, image.height), pen = canvas.getContext("2d");
  pen.drawImage(image, 0, 0);
  const { data } = pen.getImageData(0, 0, image.width, image.height);
  let coloured = 0;
  for (let at = 0; at < data.length; at += 4) coloured += Math.abs(data[at] - data[at + 2]) > 20;
  return coloured / (data.length / 4);
}"""


@pytest.fixture
def lab(browser, games, home, tmp_path, monkeypatch):
    if not os.environ.get("CI"):
        pytest.importorskip("jupyterlab")
    for variable in ("JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    monkeypatch.setenv("JUPYTER_TOKEN", TOKEN)
    scenes.fill_history(home, 80)
    for old, new in zip(history.load(home)["player"].value_counts().index, NAMES, strict=False):
        renames.rename(home, old, new)
    with rig.Server(home, NOTEBOOK) as server:
        yield server
        server.process.terminate()  # It then stops its kernel.
        server.process.wait(60)


@pytest.mark.ci
def test_the_notebook_runs_and_draws_every_chart_without_the_internet(browser, lab, home):
    ready = nbformat.read(home / "notebooks" / "history.ipynb", 4)
    outputs = [out.get("data", {}) for cell in ready.cells for out in cell.get("outputs", [])]
    specs = [data[CHART] for data in outputs if CHART in data]
    expected = len(specs)
    assert expected >= 15

    outside = []
    # So tall that JupyterLab, which draws only the cells in view, draws them all.
    with browser.new_context(viewport={"width": 1200, "height": 18_000}) as context:
        context.route(
            lambda url: urlsplit(url).hostname != "127.0.0.1",
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(f"{lab.url}/?token={TOKEN}")
        charts = page.locator(".jp-RenderedVegaCommon5 canvas")
        expect(charts).to_have_count(expected, timeout=PATIENCE)

        page.get_by_text("| Idle").wait_for()
        for menu, item in (("Edit", "Clear Outputs of All Cells"), ("Run", "Run All Cells")):
            page.get_by_role("menuitem", name=menu, exact=True).click()
            page.locator(".lm-Menu").get_by_text(item, exact=True).click()
            if menu == "Edit":
                expect(charts).to_have_count(0)
        printed = page.locator(".jp-OutputArea").get_by_text("in later games")
        expect(printed).to_be_visible(timeout=PATIENCE)
        expect(charts).to_have_count(expected, timeout=PATIENCE)

        # A chart with an empty description is only a sentence.
        has_marks = [spec.get("description") != "" for spec in specs]
        assert [chart.evaluate(COLOURED) > 0.001 for chart in charts.all()] == has_marks
        expect(page.locator(".scorecard")).to_have_count(7)
        expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
        expect(page.get_by_text("Javascript Error")).to_have_count(0)
    assert outside == []
