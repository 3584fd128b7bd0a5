import pytest
from streamlit.runtime.pages_manager import PagesManager


@pytest.fixture(autouse=True)
def entry_point_first(monkeypatch):
    """The server always goes through main(). AppTest would run a script in pages/ alone."""
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
