"""Using `ui.table` as its client does, with no browser and no server."""

import json
import re
from dataclasses import replace
from html import unescape
from itertools import count

from engine.storage.disk import home_folder
from ui.table.protocol import Host, Request
from ui.table.router import answer

_ids = count()


def asked(address, host=None, upload=None, **parts):
    request = Request.from_json(json.dumps({"address": address, **parts}))
    return answer(replace(request, upload=upload), host or Host(home_folder()))


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class Device:
    """It sends only taps that stand on its screen, but for typing."""

    def __init__(self, address="./", host=None):
        self.kept, self.host = {}, host
        self.open(address)

    def open(self, address):
        first = asked(address, self.host, whole=True, kept=self.kept)
        self.address = first["frame"]["address"]
        self.take(first)

    def take(self, said):
        self.kept = said.get("kept", self.kept)
        if "go" in said:
            self.open(said["go"])
        else:
            self.html, self.notice = said["html"], said.get("notice")
            self.version = said.get("version")

    def look(self, **parts):
        self.take(asked(self.address, self.host, kept=self.kept, **parts))

    @property
    def text(self):
        return text_of(self.html)

    def signed(self, tap):
        state = dict(re.findall(r'data-(position|choice)="(\d+)"', self.html))
        context = {"seen": int(state.get("position", 0))}
        context |= {"choice": int(state["choice"])} if "choice" in state else {}
        return context | tap | {"device": "device", "id": f"tap{next(_ids)}"}

    def send(self, **tap):
        self.take(asked(self.address, self.host, tap=self.signed(tap), kept=self.kept))

    def tap(self, do, **parts):
        offered = map(json.loads, re.findall(r"data-tap='([^']*)'", self.html))
        self.send(**next(tap for tap in offered if tap.items() >= (parts | {"do": do}).items()))
        assert not self.notice
