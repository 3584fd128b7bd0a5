from app_testing import opened

from engine import history


def test_an_empty_history_offers_marked_samples_and_stores_none(home):
    app = opened("history")
    app.toggle(key="samples").set_value(True).run()
    assert "Sample games" in app.warning[0].value
    assert history.load(home).empty
