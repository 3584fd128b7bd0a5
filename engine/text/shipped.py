"""The folder `data/`, whose read-only files ship with Tableside."""

from pathlib import Path
from typing import Any

DATA = Path(__file__).resolve().parents[2] / "data"


def read_yaml(name: str) -> Any:
    """Parse one of the YAML files in `data/`."""
    import yaml  # Here, since a launch reads none of these files.

    # The quicker loader is in C, and not every build of PyYAML has it.
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((DATA / name).read_text(encoding="utf-8"), Loader=loader)
