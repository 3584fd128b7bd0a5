"""Both games on a tablet whose browser speaks Russian."""

import pytest
from playwright.sync_api import expect

from engine import history

from .fingers import named, reconnect, skip_past_bounce, tap


@pytest.fixture
def tablet(device):
    return device(locale="ru-RU", is_mobile=True)


def start(page, server, game, players):
    page.goto(server.url)
    page.get_by_role("textbox", name="Новый игрок").fill(players)
    page.get_by_role("button", name=f"Начать: {game}").tap()
    expect(page.locator(".screen")).to_be_visible()
    skip_past_bounce(page)


def test_two_words_with_a_clue_check_and_the_evening(tablet, server, home):
    start(tablet, server, "Два слова", "Аня, Мама, Папа")
    tap(tablet, "Проверка")
    tablet.keyboard.type("Дракула кругом\nГеральт, Данте и Кратос\nАлукард")
    expect(tablet.locator(".check-heading")).to_contain_text("Можно")
    named(tablet, "Закрыть").tap()
    skip_past_bounce(tablet)
    for level in ("Видеоигры", "Персонажи", "Настольные игры"):
        expect(tablet.get_by_role("heading", name=level)).to_be_visible()
        tap(tablet, "Аня загадывает", "Мама угадывает", "Папа загадывает", "Мама угадывает")
        tap(tablet, "Не угадали")
    expect(tablet.get_by_role("heading", name="Побеждает Мама")).to_be_visible()
    tap(tablet, "История")
    expect(tablet.get_by_role("heading", name="Победитель вечера — Мама")).to_be_visible()
    assert history.load(home)["score"].tolist() == [3, 6, 3]


def test_duet_counts_in_russian_and_stores_english(tablet, server, home):
    start(tablet, server, "Дуэт", "Аня, Боря")
    tokens = tablet.locator("p:has(.tokens)")
    tap(tablet, "Закончить ход")
    expect(tablet.locator(".pad")).to_contain_text("«Боря» должна назвать хотя бы одно слово")
    tablet.route("**/_table", lambda route: route.abort())
    tap(tablet, "Агент", "Агент", answered=False)
    expect(tablet.locator(".link")).to_contain_text("2 нажатия")
    reconnect(tablet)
    for left in ("жетонов", "жетонов", "жетонов", "жетонов", "жетона", "жетона", "жетона", "жетон"):
        tap(tablet, "Мирный")
        expect(tokens.locator("small")).to_have_text(left)
    tap(tablet, "Мирный")
    expect(tablet.get_by_role("heading", name="Внезапная смерть")).to_be_visible()
    tap(tablet, tablet.locator(".assassin").first)
    expect(tablet.get_by_role("heading", name="Миссия провалена")).to_be_visible()
    stored = history.load(home)[["game", "ending", "agents"]].drop_duplicates()
    assert stored.values.tolist() == [["duet", "assassin", 2]]
