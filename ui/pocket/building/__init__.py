"""Building the pocket edition: a folder of static files, which any HTTPS host can serve.

Read folder.py first. It puts together Pyodide (pyodide.py), our Python (packs.py) and the page.
"""

from .folder import build
from .pyodide import fetch_pyodide

__all__ = ["build", "fetch_pyodide"]
