"""The text that ships with Tableside: sentences in every language, YAML data and templates.

Read `catalogue.py` first: every sentence that a player reads passes through its `_`.
"""
