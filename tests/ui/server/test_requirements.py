"""pip leaves an old version in place if our floor allows it, so no floor may allow a broken mix."""

import pytest
from packaging.requirements import Requirement

from scripts.rig import ROOT


def allowed_versions(name):
    text = "\n".join(file.read_text(encoding="utf-8") for file in ROOT.glob("requirements*.txt"))
    listed = (Requirement(line) for line in text.splitlines() if line[:1].isalpha())
    return next(requirement.specifier for requirement in listed if requirement.name == name)


@pytest.mark.parametrize(
    ("name", "last_for_numpy_1"),
    [("numpy", "1.26.4"), ("pandas", "2.2.1"), ("opencv-python-headless", "4.10.0.82")],
)
def test_every_floor_works_with_the_numpy_2_that_pyarrow_needs(name, last_for_numpy_1):
    assert last_for_numpy_1 not in allowed_versions(name)
