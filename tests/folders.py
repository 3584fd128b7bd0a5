"""Where the tests find the project, its fixtures and the outside data sets."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
# Beside the checkout, and often absent. A test that reads it skips then.
SHARED = ROOT.parent / "shared"
