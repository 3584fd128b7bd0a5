"""Pages through Streamlit's AppTest. tests/browser plays the games."""

from streamlit.testing.v1 import AppTest

from scripts.rig import ROOT


def opened(page, **query):
    app = AppTest.from_file(str(ROOT / "streamlit_app.py"), default_timeout=30).run()
    app.query_params.update(query)
    return app.switch_page(f"pages/{page}.py").run()


def press(app, label):
    return next(button for button in app.button if label in button.label).click().run()


def widget(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def errors(app):
    assert not app.exception
    return " ".join(error.value.replace("\\", "") for error in app.error)
