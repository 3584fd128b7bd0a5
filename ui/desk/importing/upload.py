"""An uploaded file and the user's answers about it, which outlast the page's reruns."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import streamlit as st

from engine.errors import BadFile
from engine.imports import importer
from engine.imports.options import ImportOptions
from engine.imports.parsed_file import ParsedFile
from engine.imports.report import MatchAnswer, PreviewDecisions
from engine.text import catalogue
from engine.text.catalogue import _


@dataclass
class Upload:
    """The file that the user has chosen, with all that they have answered about it so far."""

    # Streamlit's id for this upload.
    id: str
    name: str
    data: bytes
    # The answers that change how the file is parsed.
    options: ImportOptions = field(default_factory=ImportOptions)
    # The answers that change only what is done with the parsed games.
    decisions: PreviewDecisions = field(default_factory=PreviewDecisions)
    # Every tap reruns the page. Measured: parsing a log of 5,000 games again would take 0.5 s.
    _parsed: ParsedFile | BadFile = field(default_factory=ParsedFile)
    _parsed_with: tuple[ImportOptions, str] | None = None

    def parse(self, home: Path) -> ParsedFile | BadFile:
        """Return the parsed file, or why it is refused.

        The file is parsed again only when the options or the language have changed.
        """
        options_and_language = (self.options, catalogue.language())
        if self._parsed_with != options_and_language:
            try:
                self._parsed = importer.parse_for_home(self.data, home, self.options)
            except BadFile as refusal:
                self._parsed = refusal
            self._parsed_with = options_and_language
        return self._parsed

    def update_options(self, **fields: Any) -> None:
        """Replace some fields of the options, so that the next rerun parses the file again."""
        self.options = replace(self.options, **fields)

    def add_answers(self, answers: Mapping[str, str]) -> None:
        """Add answers about how to read a log, such as {"column:Who": "players"}."""
        self.update_options(answers={**self.options.answers, **answers})

    def reset_options(self) -> None:
        """Forget every answer about how to parse the file."""
        self.options = ImportOptions()

    def decide_games(self, game_ids: Iterable[str], answer: MatchAnswer) -> None:
        """Note whether to keep our version, take the file's, or have both, for these games."""
        games = {**self.decisions.games, **dict.fromkeys(game_ids, answer)}
        self.decisions = replace(self.decisions, games=games)

    def decide_name(self, name: str, is_same_player: bool) -> None:
        """Note whether a name in the file means the player whom we proposed for it."""
        names = {**self.decisions.names, name: is_same_player}
        self.decisions = replace(self.decisions, names=names)

    def widget_key(self, *parts: object) -> str:
        """Return a Streamlit key for a widget about this upload.

        Include the widget's value among the parts. Under an unchanged key, a widget would go on
        showing its old value after another answer has changed it.
        """
        return "-".join(map(str, ("import", self.id, *parts)))


def show_uploader(label: str, max_megabytes: int) -> Upload | None:
    """Show the file chooser, and return its file, if any, with the answers given so far.

    Streamlit reruns the page at every tap, so the `Upload` lives in the session until the file
    changes.
    """
    key = f"upload{st.session_state.setdefault('uploader_number', 0)}"
    # Streamlit's own button is in English only, so the style sheet gives it this text instead.
    button_text = json.dumps(_("Choose a file"), ensure_ascii=False)
    st.html(f"<style>:root {{ --choose-a-file: {button_text}; }}</style>")
    file = st.file_uploader(label, key=key, max_upload_size=max_megabytes)
    upload: Upload | None = st.session_state.pop("upload", None)
    if file is None:
        return None
    if upload is None or upload.id != file.file_id:
        upload = Upload(file.file_id, file.name, file.getvalue())
    st.session_state["upload"] = upload
    return upload


def clear_uploader() -> None:
    """Empty the file chooser after an import, so that the page is ready for another file.

    Its Streamlit key includes this number, and under a new key it starts empty on the next rerun.
    """
    st.session_state["uploader_number"] += 1
