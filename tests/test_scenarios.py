"""Every scenario in tests/scenarios, and those in the files that $REFEREE_SCENARIOS names."""

import os
from pathlib import Path

import pytest

from tests.support import ROOT
from tests.support.scenarios import check, games_in

EXTRA = [Path(path) for path in os.environ.get("REFEREE_SCENARIOS", "").split(os.pathsep) if path]
FILES = sorted((ROOT / "tests/scenarios").rglob("*.txt")) + EXTRA


@pytest.mark.parametrize(
    "lines",
    [pytest.param(lines, id=f"{path.parent.name}/{path.name}:{n}") for path in FILES for n, lines in games_in(path)],
)
def test_scenario(lines):
    assert len(check(lines)) == len(lines)
