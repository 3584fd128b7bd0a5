import subprocess
import sys

from app_testing import errors, opened
from playing import won_duet

from scripts.rig import ROOT


def test_an_unknown_game_in_the_address_is_named():
    assert "no game with the id “nothing”" in errors(opened("keys", game="nothing"))


def test_pages_that_do_not_chart_import_neither_pandas_nor_altair(games):
    won_duet(games, mission="Prague")
    script = f"""
import sys
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest
PagesManager.is_pages_directory_enabled = False
app = AppTest.from_file("streamlit_app.py", default_timeout=30).run()
for page in ("play", "watch", "clue", "keys", "rules", "devices", "campaign"):
    app.query_params["game"] = "{won_duet(games)}"
    assert not app.switch_page(f"pages/{{page}}.py").run().exception and not app.error, page
print(sorted({{"pandas", "altair"}} & set(sys.modules)))
assert not app.switch_page("pages/history.py").run().error
print("altair" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == ["[]", "False"], done.stderr
