import pytest
from hypothesis import given
from hypothesis import strategies as st

from clients.terminal.ui.form import Form
from clients.terminal.ui.questions import menu
from protocol.errors import Invalid
from protocol.messages.prompts import Answer, Item, Option, Pick, Prompt, Text
from protocol.text import Label
from tests.clients.terminal.screens import seen


def items(*names):
    return tuple(Item(name.lower(), Label(name)) for name in names)


def prompt(*options):
    return Prompt("test", Label("Well?", "怎么办？"), options, options[-1].id)


PASS = Option("pass", Label("Pass", "过"))
VOTE = prompt(Option("vote", Label("Vote"), (Pick("who", items("Ann", "Bo")),)), PASS)
SPEAK = prompt(Option("speak", Label("Speak"), (Text("text", 1, 10),)), PASS)
TRADE = prompt(
    Option(
        "trade",
        Label("Trade"),
        (Pick("cards", items("A", "B", "C"), 0, 2, ordered=True), Pick("to", items("Ann", "Bo"))),
    ),
    PASS,
)


def fill(asked, *lines):
    form = Form(asked, "en")
    *earlier, last = [form.take(line) for line in lines]
    assert not any(earlier)
    return last


def test_a_short_pick_is_spread_over_the_menu():
    shown = seen(Form(VOTE, "en").question()).split()

    assert " ".join(shown) == "Well? 1 Vote: Ann 2 Vote: Bo 3 Pass"
    assert fill(VOTE, "2") == Answer("vote", {"who": ["bo"]})


@pytest.mark.parametrize("line", ["3", " 3 ", "３", "pass", "PASS"])
def test_an_option_is_chosen_by_number_or_id_however_it_is_typed(line):
    assert fill(VOTE, line) == Answer("pass")


def test_the_only_text_can_be_typed_at_once():
    assert fill(SPEAK, "2 wheels") == Answer("speak", {"text": "2 wheels"})
    assert fill(SPEAK, "1", "2") == Answer("speak", {"text": "2"})
    assert fill(SPEAK, "2") == Answer("pass")


def test_inputs_are_asked_in_turn_and_picks_keep_their_order():
    traded = Answer("trade", {"cards": ["c", "a"], "to": ["bo"]})

    assert fill(TRADE, "1", "3 1", "2") == fill(TRADE, "1 3，1", "2") == traded
    assert fill(TRADE, "1", "", "1").inputs["cards"] == []


def test_a_pick_that_leaves_no_choice_is_not_asked():
    both = Option("give", Label("Give"), (Pick("cards", items("A", "B"), 2, 2),))

    assert fill(prompt(both, PASS), "1") == Answer("give", {"cards": ["a", "b"]})


@pytest.mark.parametrize(
    ("line", "complaint"),
    [("1 1", "only once"), ("1 2 3", "Pick 0 to 2"), ("4", "1 to 3"), ("9" * 5000, "1 to 3")],
    ids=lambda value: value[:9],
)
def test_a_mistake_is_explained_and_loses_nothing(line, complaint):
    form = Form(TRADE, "en")
    form.take("1")

    with pytest.raises(Invalid, match=complaint):
        form.take(line)

    form.take("1")
    assert form.take("1") == Answer("trade", {"cards": ["a"], "to": ["ann"]})


def test_labels_are_shown_as_text_in_the_readers_language():
    odd = prompt(Option("odd", Label("[red]x[/]\x1b[2J")), PASS)

    shown = seen(Form(odd, "zh").question())

    assert "怎么办？" in shown
    assert "[red]x[/]\\x1b[2J" in shown


@given(st.sampled_from([VOTE, SPEAK, TRADE]), st.lists(st.text("0123 ,²x", max_size=4), max_size=6))
def test_whatever_is_typed_an_answer_fits_its_prompt(asked, lines):
    form = Form(asked, "en")
    for line in lines:
        try:
            answer = form.take(line)
        except Invalid:
            continue
        if answer:
            assert asked.fit(answer.option, answer.inputs).keys() == answer.inputs.keys()


def test_a_long_line_of_a_long_menu_wraps_clear_of_the_numbers():
    entries = {str(n): Label("word " * 20 if n == 3 else "short") for n in range(9)}

    lines = seen(Form(menu(Label("Which?"), entries), "en").question()).splitlines()

    assert [line[:7] for line in lines[4:7]] == [" 4 word", "   word", " 5 shor"]
