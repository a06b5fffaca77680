"""Writes the parts of the docs that come from the code: `make docs`. A test fails when they are stale."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from referee import seating, transcript
from referee.game import history_verbs
from referee.language.verbs import Form
from referee.rulesets import RULESETS
from referee.saves.saved_game import SavedGame
from screens.app import RefereeApp
from screens.frame.keys import Act, KeyScreen

DOCS = Path(__file__).parent
PAGES = {"munchkin-zombies": "munchkin.md", "zombie-settlers": "zombie-settlers.md", "walking-dead": "walking-dead.md"}
_COMMON = {"r", "U", "T", "g", "H", "ctrl+q"}  # in every game, though not in the footer
# Keys that lead to each further state whose keys are listed.
_STATES = {"munchkin-zombies": ["X"], "zombie-settlers": ["7"], "walking-dead": ["f"]}


def _table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _moves(forms: list[Form]) -> str:
    return _table(["move", "does", "needs"], [[f"`{form.usage}`", form.help, form.needs] for form in forms])


def _verbs(ruleset: str) -> list[Form]:
    forms = [form for forms in RULESETS[ruleset].engine.verbs.values() for form in forms]
    return [form for form in forms if form not in seating.verbs.get(form.verb, ())]


async def _tour(ruleset: str, size: tuple[int, int]) -> tuple[str, list[Act]]:
    """The example game's screenshot, and its keys."""
    *_, (_, _, game) = transcript.run(RULESETS[ruleset].example.splitlines(), SavedGame)
    async with (app := RefereeApp(game)).run_test(size=size) as pilot:
        await pilot.pause()
        picture, acts = app.export_screenshot(), list[Act]()
        for key in ["escape", *_STATES.get(ruleset, ())]:
            await pilot.press(key)
            assert isinstance(app.screen, KeyScreen)
            acts += app.screen.listed_acts()
    app.put_away()
    return re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL), acts


def _keys(acts: list[Act]) -> str:
    rows = {(act.caption, act.help or str(act.label)): [f"`{act.caption}`", str(act.label), act.help] for act in acts}
    return _table(["key", "does", ""], list(rows.values()))


def generated() -> dict[Path, str]:
    """Each file as it should be."""
    common = [form for verbs in (seating.verbs, history_verbs) for forms in verbs.values() for form in forms]
    parts = {"moves": _moves(common)} | {f"moves {ruleset}": _moves(_verbs(ruleset)) for ruleset in PAGES}
    files = {}
    for ruleset in RULESETS:
        size = (120, 40) if ruleset == "zombie-settlers" else (80, 24)
        files[DOCS / "images" / f"{ruleset}.svg"], acts = asyncio.run(_tour(ruleset, size))
        parts[f"keys {ruleset}"] = _keys([act for act in acts if act.row != 2 and act.key not in _COMMON])
    parts["keys"] = _keys([act for act in acts if act.row == 2 or act.key in _COMMON])
    for page in DOCS.glob("*.md"):
        files[page] = re.sub(
            r"(<!-- generated: (.*?) -->\n).*?(<!-- end -->)",
            lambda match: f"{match[1]}{parts[match[2]]}\n{match[3]}",
            page.read_text(encoding="utf-8"),
            flags=re.DOTALL,
        )
    return files


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"] = folder
        for path, text in generated().items():
            path.write_text(text, encoding="utf-8")
