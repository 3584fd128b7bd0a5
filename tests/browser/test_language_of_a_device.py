"""With a catalogue made here, so that no test depends on a translation's wording."""

import sys

import pytest
from babel.messages import Catalog, pofile
from playwright.sync_api import expect

from scripts import rig

# What a callback and a fragment say is not inside any request, nor inside `main`.
PAGE = """
import streamlit as st
from engine.text.catalogue import _

def note():
    st.session_state["noted"] = _("Devices")

@st.fragment
def part():
    if st.button("Ask", on_click=note):
        st.write(f"callback {st.session_state['noted']}, fragment {_('Devices')}")

part()
"""


@pytest.fixture
def bilingual(browser, home, tmp_path):
    catalogue = Catalog("ru")
    catalogue.add("Devices", "Штуки")
    catalogue.add("Rules", "Порядки", context="menu")
    catalogue.add("This device is not paired", "Мы не знакомы")
    with (tmp_path / "ru.po").open("wb") as file:
        pofile.write_po(file, catalogue)
    program = f"""
import pathlib, launcher, ui.desk.frame
launcher.catalogue.FOLDER = pathlib.Path({str(tmp_path)!r})
draw = ui.desk.frame.draw_frame
ui.desk.frame.draw_frame = lambda *where: (draw(*where), exec({PAGE!r}, {{}}))
launcher.main()
"""
    with rig.Server(home, [sys.executable, "-c", program, "--port"]) as server:
        yield server
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


def speaks(page, code, word):
    expect(page.get_by_role("heading", name=word)).to_be_visible()
    expect(page).to_have_title(f"{word} · Tableside")
    expect(page.locator("html")).to_have_attribute("lang", code)
    page.get_by_role("button", name="Ask").click()
    expect(page.get_by_text(f"callback {word}, fragment {word}")).to_be_visible()


def test_two_devices_differ_and_each_remembers_its_switch(device, bilingual):
    russian, english = device(locale="ru-RU"), device(390, 844, locale="en-GB", has_touch=True)
    for page in (russian, english):
        page.goto(f"{bilingual.url}/devices?keep=this")
    speaks(russian, "ru", "Штуки")
    speaks(english, "en", "Devices")
    expect(russian.get_by_role("link", name="Порядки")).to_be_visible()

    english.get_by_role("link", name="ru", exact=True).tap()
    speaks(english, "ru", "Штуки")
    assert english.url == f"{bilingual.url}/devices?keep=this"
    english.goto(f"{bilingual.url}/devices")
    speaks(english, "ru", "Штуки")

    russian.goto(f"http://{rig.OTHER_DEVICE}:{bilingual.port}")
    expect(russian.get_by_role("heading", name="Мы не знакомы")).to_be_visible()
    russian.get_by_role("link", name="en", exact=True).click()
    expect(russian.get_by_role("heading", name="This device is not paired")).to_be_visible()
