"""Writing the pocket edition: a folder of static files."""

from .folder import build
from .pyodide import fetch_pyodide

__all__ = ["build", "fetch_pyodide"]
