import doctest

from scripts.rig import ROOT


def test_the_notebook_page_runs_as_written():
    page = (ROOT / "docs" / "notebook.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(page, {}, "notebook.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted and not failed
