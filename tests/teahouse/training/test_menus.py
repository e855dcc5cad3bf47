from itertools import combinations, permutations

import pytest

from teahouse import Item, Label, Number, Option, Pick, Prompt, Text
from teahouse.training.menus import Draft

ITEMS = [Item(name, Label(name), group=name[0]) for name in ("7h", "7s", "7d", "8h", "9h")]
IDS = [item.id for item in ITEMS]
any_slots = pytest.mark.parametrize("slots", [2, 3, 32])


def prompt_of(*forms):
    return Prompt("play", Label("Play"), [Option("go", Label("Go"), forms)], "go")


def every_answer(prompt, slots, path=()):
    draft = Draft(prompt, slots, ["hello", "a"])
    for slot in path:
        draft.choose(slot)
    if draft.answer:
        yield draft.answer
    else:
        assert 2 <= len(draft.menu) <= slots
        for slot in range(len(draft.menu)):
            yield from every_answer(prompt, slots, (*path, slot))


def values(form, slots):
    return [answer.inputs[form.name] for answer in every_answer(prompt_of(form), slots)]


@any_slots
def test_menus_reach_every_legal_pick_and_no_other(slots):
    expected = [list(ids) for count in (0, 1, 2) for ids in permutations(IDS, count)]

    assert sorted(values(Pick("cards", ITEMS, 0, 2), slots)) == sorted(expected)


@any_slots
def test_menus_reach_every_set_with_items_that_are_alike(slots):
    form = Pick("cards", ITEMS, sets=[["8h"], ["7h", "7s"], ["7h", "8h", "9h"]])
    subsets = (ids for count in range(6) for ids in combinations(IDS, count))
    legal = {frozenset(ids) for ids in subsets if form.is_set(ids)}

    assert set(map(frozenset, values(form, slots))) == legal
    assert len(legal) == 7


@any_slots
def test_menus_reach_every_number_once(slots):
    assert values(Number("bid", -10, 200, 5), slots) == list(range(-10, 201, 5))


@any_slots
def test_menus_reach_every_one_of_many_options(slots):
    prompt = Prompt("move", Label("Move"), [Option(str(n), Label("")) for n in range(40)], "0")

    assert [int(each.option) for each in every_answer(prompt, slots)] == list(range(40))


def test_texts_are_cut_or_padded_to_fit():
    assert values(Text("word", 2, 4), 8) == ["hell", "a."]


def test_the_largest_number_takes_few_steps():
    draft, steps = Draft(prompt_of(Number("bid", 0, 2**53 - 1)), 32, ()), 0
    while not draft.answer:
        draft.choose(len(draft.menu) - 1)
        steps += 1

    assert (draft.answer.inputs, steps) == ({"bid": 2**53 - 1}, 11)


@pytest.mark.parametrize("slot", [-1, 3])
def test_a_masked_action_is_refused(slot):
    with pytest.raises(ValueError, match="masked"):
        Draft(prompt_of(Number("bid", 0, 2)), 8, ()).choose(slot)
