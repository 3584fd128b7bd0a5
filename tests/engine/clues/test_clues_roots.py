import pytest

from engine import clues
from engine.clues.russian.segmentation import UNLISTED_MARK, find_readings


def pairs(text):
    return [tuple(pair.split("/")) for pair in text.split()]


SAME_ROOT = pairs(
    """
    turtle/turtles tap/tapped foot/feet go/went good/better child/children wolf/wolves
    neighbourly/Neighbour decide/decision strong/strength happy/unhappiness possible/impossible
    sing/singer life/living colour/color centre/center neighborly/neighbour grey/gray
    earth/earthquake quake/earthquake fireman/postman lice/woodlouse ship/spaceship ice/iceberg
    over/overcoat craft/Minecraft punk/Cyberpunk man/Batman witch/Witcher
    café/cafe Pokémon/POKEMON king's/kings spider/Spider-Man spiderman/Spider-Man
    друг/дружба рука/ручной ходить/вход идти/шёл человек/люди ребёнок/дети книга/книжный
    город/горожанин смерть/мёртвый собирать/сборник вода/водопад лететь/самолёт ведьм/Ведьмак
    панк/Киберпанк ёж/ежик йод/иод за́мок/замок
    """
)
LOOKALIKES = pairs(
    """
    art/cartoon ear/earthquake hide/hideous car/carpet corn/corner rat/pirate king/viking
    ring/spring ship/friendship win/window tap/tape star/start see/seed fee/feed pill/pillow
    king/thinking overcoat/overhaul see/sawdust tone/milestone
    кот/котлета рот/крот нос/носить лес/лестница рак/ракета море/мороз меч/мечта крыса/крыша
    вор/ворота тигр/игра лето/летать купить/купаться рис/рисунок
    """
)


@pytest.mark.parametrize(("a", "b"), SAME_ROOT)
def test_a_shared_root_is_illegal_either_way_round(a, b):
    assert clues.compare(a, b).ruling == "illegal"
    assert clues.compare(b, a).ruling == "illegal"


@pytest.mark.parametrize(("a", "b"), LOOKALIKES)
def test_shared_letters_alone_are_legal(a, b):
    assert clues.compare(a, b) == clues.Verdict(clues.Ruling.LEGAL)
    assert clues.compare(b, a) == clues.Verdict(clues.Ruling.LEGAL)


@pytest.mark.parametrize(("a", "b"), pairs("cats/Catan port/portal крафт/Майнкрафт горе/гора"))
def test_a_root_that_cannot_be_proved_is_left_to_the_table(a, b):
    verdict = clues.compare(a, b)
    assert verdict.ruling == "doubtful"
    assert verdict.reasons == (f"“{a}” may have the same root as “{b}”. The table decides.",)


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        приказ/сказка предприятие/объём поражение/образ завод/перевод совет/обет отдых/душа
        ключ/приключение друг/вдруг лицо/отличный наука/привычка ведьма/повесть
        """
    ),
)
def test_kin_only_by_history_is_left_to_the_table(a, b):
    assert clues.compare(a, b).ruling == clues.compare(b, a).ruling == "doubtful"


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        приказ/приказывать внимание/невнимательный понятие/понимать сказка/сказочный
        воздух/воздушный вход/выход учить/научить требовать/потребовать
        """
    ),
)
def test_a_living_root_or_the_same_prefix_is_still_illegal(a, b):
    assert clues.compare(a, b).ruling == "illegal"


@pytest.mark.parametrize(
    ("a", "b"),
    pairs("prop/propagate rein/reinforce ridge/partridge rock/shamrock nest/dishonest"),
)
def test_two_words_that_spell_a_third_by_accident_are_not_illegal(a, b):
    assert clues.compare(a, b).ruling != "illegal"


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        rein/reindeer list/listless son/parson мак/макака
        reins/reindeers list/listlessly son/parsonage маки/макаками
        cock/cockroach pent/penthouse face/shamefaced mouse/titmouse goose/gooseberry hang/hangnail
        cause/causeway grey/greyhound pole/polecat long/headlong nick/nickname pig/piggyback
        nap/napkin lap/lapwing
        """
    ),
)
def test_a_listed_accident_is_not_illegal(a, b):
    assert clues.compare(a, b).ruling != "illegal"
    assert clues.compare(b, a).ruling != "illegal"


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        deer/reindeer roach/cockroaches house/penthouse shame/shamefaced tit/titmice
        berry/gooseberries nail/hangnail way/causeway hound/greyhound cat/polecat head/headlong
        name/nicknamed back/piggyback listless/listlessly parson/parsonage мак/маковый
        """
    ),
)
def test_a_listed_accident_keeps_its_real_relatives(a, b):
    assert clues.compare(a, b).ruling == clues.compare(b, a).ruling == "illegal"


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        hem/hemlock cut/cutlet lock/warlock hemlock/warlock man/mangrove fur/furlong ten/tungsten
        flour/flourish grate/grateful chief/mischief parch/parchment parade/paradise
        rent/abhorrent den/sadden cap/capability hem/hemoglobin
        пломба/пломбир каракуль/каракуля карла/карлист гарда/гардения кондей/кондовый
        """
    ),
)
def test_a_split_that_only_spelling_supports_is_doubtful_in_both_games(a, b):
    assert clues.compare(a, b).ruling == clues.compare(b, a).ruling == "doubtful"
    assert clues.check_duet(f"{a} 2", [b]).ruling == "doubtful"
    assert clues.check_two_words(f"{a} {a}", b, [a[0]] * 3).ruling == "doubtful"


@pytest.mark.parametrize(
    ("a", "b"),
    pairs(
        """
        wood/woodlouse fly/dragonfly son/grandson take/takeoff way/highway fool/foolish
        answer/unanswered enjoy/enjoyable карст/карстовый
        """
    ),
)
def test_a_split_that_the_dictionary_supports_too_is_illegal(a, b):
    assert clues.compare(a, b).ruling == clues.compare(b, a).ruling == "illegal"


def test_the_reason_names_both_words_as_typed():
    assert clues.compare("neighbourly", "Neighbour") == clues.Verdict(
        clues.Ruling.ILLEGAL, ("“neighbourly” has the same root as “Neighbour”.",), ((0, 11),)
    )
    assert clues.compare("feet", "FOOT").reasons == ("“feet” and “FOOT” are forms of one word.",)


@pytest.mark.parametrize(("a", "b"), pairs("мафия/Mafia tetris/Тетрис Алукард/Alucard"))
def test_the_same_name_in_the_other_alphabet_is_doubtful(a, b):
    verdict = clues.compare(a, b)
    assert verdict.ruling == "doubtful"
    assert "in another alphabet" in verdict.reasons[0]


def test_a_latin_letter_inside_a_russian_word_hides_nothing():
    assert clues.compare("д\N{LATIN SMALL LETTER P}ужба", "друг").ruling == "illegal"


def test_another_alphabet_keeps_the_exact_word_rule_and_owns_up_to_the_rest():
    assert clues.compare("σπίτι", "ΣΠΙΤΙ").ruling == "illegal"
    verdict = clues.compare("σπίτι", "θάλασσα")
    assert verdict.ruling == "doubtful"
    assert verdict.reasons[0].startswith("Roots were not checked")


def test_a_word_in_no_dictionary_is_owned_up_to():
    verdict = clues.compare("Schmetterling", "table")
    assert verdict.ruling == "legal"
    assert "roots were not checked" in verdict.reasons[0]


@pytest.mark.parametrize(("plural", "singular"), [("ponies", "pony"), ("galaxies", "galaxy")])
def test_a_plural_in_ies_is_a_form_of_its_singular(plural, singular):
    assert clues.compare(plural, singular).reasons == (
        f"“{plural}” and “{singular}” are forms of one word.",
    )


def test_an_unlisted_root_may_begin_a_russian_compound():
    readings = find_readings("карстообразование", "noun")
    first_root, _second_root = min(readings, key=readings.get)
    assert first_root == UNLISTED_MARK + "карст"
