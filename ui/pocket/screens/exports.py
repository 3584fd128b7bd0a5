"""The files that This device gives. Each is made only when its button asks for it."""

from base64 import b64encode
from pathlib import Path

from engine.copies import backup, unsaved
from engine.play.journal import now

from ...table.asking import Answer, Request, not_understood


def answer(request: Request, home: Path) -> Answer:
    match request.query["file"]:
        case "backup":
            file = _file("zip", "application/zip", backup.as_backup(home))
            # The games count as saved only once the client has seen the file leave.
            file["tap"] = {"do": "sent", "mark": " ".join(unsaved.in_home(home).marks)}
            return {"file": file}
        case "csv":
            separator = backup.csv_separator(request.query.get("decimal_mark", "."))
            return {"file": _file("csv", "text/csv", backup.as_csv(home, separator))}
    raise not_understood()


def _file(ending: str, kind: str, content: bytes) -> dict[str, object]:
    name = f"tableside-pocket-{now():%Y-%m-%d-%H%M}.{ending}"
    return {"name": name, "type": kind, "bytes": b64encode(content).decode()}
