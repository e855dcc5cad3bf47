"""The designers' manual: each example is checked, read and played."""

import re
from pathlib import Path

import pytest

from actors.cards.language.vocabulary import PARTS
from actors.games.skirmish import terms
from actors.testing.scenario import scenario
from tests.actors.games.skirmish.tables import GAME, play_watched
from tests.support.command import teahouse

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "cards.md").read_text()
FINISHED = DOCS / "examples" / "tea_set.yaml"
EXAMPLES = re.findall(r"```yaml\n(.*?)```\n\n((?:> [^\n]*\n)*)", MANUAL, re.DOTALL)


@pytest.mark.parametrize(("text", "quote"), EXAMPLES, ids=range(len(EXAMPLES)))
async def test_an_example_reads_as_quoted_and_can_be_played(text, quote):
    checked = GAME.tools["check"](text.encode())
    ((name, card),) = checked["cards"].items()
    assert (checked["faults"], card.text.en) == ([], quote.replace("> ", "").strip())
    options = {"cards": text, "trial": [name]}
    assert await play_watched(0, 2, options, (GAME.bot,)) == "victory"


def test_the_first_card_is_checked_as_the_manual_says(tmp_path, monkeypatch):
    assert FINISHED.read_text().startswith(EXAMPLES[0][0])
    monkeypatch.chdir(tmp_path)
    Path("tea_set.yaml").write_text(FINISHED.read_text().replace("summon", "sumon"))
    checked = teahouse("cards", "check", "tea_set.yaml")
    assert (checked.returncode, f"```text\n{checked.stdout}```" in MANUAL) == (1, True)


async def test_the_trace_has_the_line_that_the_manual_quotes():
    options = {"cards": FINISHED.read_text(), "trial": ["Tea Newt", "Kiln Dragon"], "trace": True}
    async with scenario(GAME, options=options) as table:
        await table.answer(1, "newt_pond")
        await table.answer(0, table.view(0).private["hand"][0]["id"])
        await table.answer(0, "pass")
        await table.answer(1, next(o.id for o in table.prompt(1).options if o.as_ and not o.inputs))
        quoted = re.findall(r"```text\n(.*)\n```", MANUAL)[1]
        assert quoted in [event["label"] for event in table.events(0, "traced")]


def test_the_manual_names_every_part_and_term():
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", MANUAL))))
    known = (*terms.ATTRIBUTES, *terms.ZONES, *terms.REASONS, *(part.key for part in PARTS))
    assert set(known) - words == set()
