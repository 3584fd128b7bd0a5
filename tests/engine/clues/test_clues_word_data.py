import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import folders

from engine import clues
from engine.clues.english import lexicon
from engine.clues.russian.morphemes import morphemes
from engine.clues.word_data import load_once, read_lines


def test_the_public_names():
    assert clues.__all__ == ["Ruling", "Verdict", "check_duet", "check_two_words", "compare"]


def test_each_language_loads_only_when_it_is_needed():
    script = """
import sys
from engine import clues
assert not {"babel", "pymorphy3", "pandas", "streamlit"} & set(sys.modules)
clues.compare("foot", "feet")
assert "pymorphy3" not in sys.modules
from engine.clues import roots
roots.warm_up()
assert "pymorphy3" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=folders.ROOT, check=True)


def test_threads_share_one_load():
    loads = []
    load = load_once(lambda: loads.append(sum(range(300_000))) or object())
    start = Barrier(4)

    def ask(_):
        start.wait()
        return load()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(ask, range(4)))) == 1
    assert len(loads) == 1


def test_the_wordnet_extract_is_sorted_for_bisection():
    lines = lexicon.wordnet_lines()
    assert list(lines) == sorted(lines)
    assert lexicon.look_up("feet").irregular_form_of == ("foot",)


def test_every_russian_root_is_well_formed():
    for spelling, shapes in morphemes().senses_by_spelling.items():
        assert re.fullmatch("[а-я]+", spelling)
        for shape in shapes:
            re.compile(shape.pattern)


def test_every_family_joins_listed_roots():
    shapes = morphemes().senses_by_spelling
    for family in " ".join(read_lines("russian_kin.txt")).split():
        names = [name.removesuffix("~") for name in family.split("/")]
        assert len({sense.root for name in names for sense in shapes[name]}) > 1, family
