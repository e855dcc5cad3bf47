import re
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/training.md").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, 1])
def test_the_code_on_the_page_plays_a_whole_game(number):
    names = {}
    exec(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)[number], names)

    assert set(names["rewards"].values()) == {1, -1} if number == 0 else names["terminated"]
