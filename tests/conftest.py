import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

from tests.support import EFFORT, LISTEN  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100 * EFFORT,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
for name in ("NO_COLOR", "TEXTUAL_THEME"):
    os.environ.pop(name, None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request):
    """A data folder of the test's own. A fault report in it fails the test, though the player was spared it."""
    folder = tmp_path / "home"
    monkeypatch.setenv("REFEREE_HOME", str(folder))
    monkeypatch.setenv("REFEREE_LISTEN", LISTEN)
    yield folder
    reports = [path.read_text(encoding="utf-8") for path in folder.glob("reports/*")]
    assert bool(reports) == bool(request.node.get_closest_marker("faults")), "\n".join(reports)
