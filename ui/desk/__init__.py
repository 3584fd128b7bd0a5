"""The desk: the pages that need a computer, drawn with Streamlit's own widgets.

Those are History's charts (`review/`, `games/`), import and export (`importing/`), pairing other
devices, and the notices about the home folder. The scripts in pages/ put them together. Read
`frame.py` first: it surrounds every page.
"""
