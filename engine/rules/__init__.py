"""The forms that each game fills in: its journal events, its results and its scorecard."""
