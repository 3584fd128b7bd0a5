"""An uploaded file and the user's answers about it, kept between the page's reruns."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import streamlit as st

from engine.errors import BadFile
from engine.imports import importer
from engine.imports.reading import Choices, Reading
from engine.imports.report import Decisions
from engine.text import catalogue
from engine.text.catalogue import _


@dataclass
class Upload:
    id: str
    name: str
    data: bytes
    choices: Choices = field(default_factory=Choices)
    decisions: Decisions = field(default_factory=Decisions)
    _read_with: object = None
    _reading: Reading | BadFile = field(default_factory=Reading)

    def reading(self, home: Path) -> Reading | BadFile:
        """A large file is read again only when an answer has changed."""
        if self._read_with != (wanted := (self.choices, catalogue.language())):
            try:
                self._reading = importer.read(self.data, home, self.choices)
            except BadFile as refusal:
                self._reading = refusal
            self._read_with = wanted
        return self._reading

    def choose(self, **answers: Any) -> None:
        self.choices = replace(self.choices, **answers)

    def decide(self, **answers: Any) -> None:
        self.decisions = replace(self.decisions, **answers)

    def key(self, *about: object) -> str:
        """Give it the value shown too: a widget keeps its own when another answer changes ours."""
        return "-".join(map(str, ("import", self.id, *about)))


def ask(label: str, most_megabytes: int) -> Upload | None:
    key = f"upload{st.session_state.setdefault('uploads', 0)}"
    on_the_button = json.dumps(_("Choose a file"), ensure_ascii=False)
    st.html(f"<style>:root {{ --choose-a-file: {on_the_button}; }}</style>")
    file = st.file_uploader(label, key=key, max_upload_size=most_megabytes)
    upload: Upload | None = st.session_state.pop("upload", None)
    if file is None:
        return None
    if upload is None or upload.id != file.file_id:
        upload = Upload(file.file_id, file.name, file.getvalue())
    st.session_state["upload"] = upload
    return upload


def clear() -> None:
    st.session_state["uploads"] += 1
