import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actors.games.ghost.library import built_in_pairs
from actors.games.ghost.word_lists.reader import read_pairs
from protocol.errors import Invalid
from protocol.games.ghost.words import Pair

ENGLISH = [("coffee", "tea"), ("ice cream", "sorbet")]


def words(data):
    return [pair.words for pair in read_pairs(data if isinstance(data, bytes) else data.encode())]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
)
def test_any_encoding_and_separator_read_the_same(encoding, separator):
    pairs = [("饺子", "馄饨"), ("café", "bistro"), ("salt, fine", "sugar"), ("電腦", "手機")]
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=separator).writerows(pairs)

    assert words(sheet.getvalue().encode(encoding)) == pairs


def test_no_short_chinese_file_is_mistaken_for_a_western_one():
    for first, second in (pair.words for pair in built_in_pairs() if pair.language == "zh"):
        assert words(f"{first},{second}".encode("gb18030")) == [(first, second)]


def test_western_accents_are_not_mistaken_for_chinese():
    assert words("éclair;crêpes\r\nGrüße;Küsse".encode("cp1252")) == [
        ("éclair", "crêpes"),
        ("Grüße", "Küsse"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "coffee,tea\rice cream,sorbet",
        "\n,,\ncoffee,tea,,\n , \n\nice cream,sorbet,,\n,,\n",
        ' "coffee" , "tea" \n ice\xa0cream , sorbet\n',
        "sep=;\ncoffee;tea\nice cream;sorbet\n",
        "coffee|tea\nice cream|sorbet\n",
        "coffee，tea\nice cream,sorbet\n",
        ",coffee,tea\n,ice cream,sorbet\n",
        "1,coffee,tea\n2,ice cream,sorbet\n",
        "Party words,\ncoffee,tea\nice cream,sorbet\n",
        "Friday\n\ncoffee,tea\nice cream,sorbet\n",
        "# drinks, mostly\ncoffee,tea\n# puddings\nice cream,sorbet\n",
        "coffee,tea\nice cream,sorbet\nTEA,Coffee\n",
        "word1,word2\ncoffee,tea\nword1,word2\nice cream,sorbet\n",
        "Civilian,Idiot\ncoffee,tea\nice cream,sorbet\n",
        "WORD_A;WORD_B\ncoffee;tea\nice cream;sorbet\n",
        "Item 1,Item 2\ncoffee,tea\nice cream,sorbet\n",
        "平民词,卧底词\ncoffee,tea\nice cream,sorbet\n",
        "Friday\nExported,2024-05-01\nword,other word\ncoffee,tea\nice cream,sorbet\n",
        "No.,Other word,Notes,Word\n1,tea,easy,coffee\n2,sorbet,,ice cream\n",
        "coffee;tea;hot, dark;hot, pale\nice cream;sorbet;cold, rich;cold, light\n",
    ],
)
def test_ordinary_layouts_read_the_same(text):
    assert words(text) == ENGLISH


def test_a_pair_that_looks_like_a_header_is_a_pair_below_another():
    assert words("cat,dog\ncivilian,spy\n") == [("cat", "dog"), ("civilian", "spy")]


@pytest.mark.parametrize(
    "text",
    [
        "gin,rum,Goes with tonic|Juniper,For pirates,Strong stuff,drink",
        "word 1,word 2,clues 1,clues 2,shared clues,topic\n"
        "gin,rum,Goes with tonic; Juniper,For pirates,Strong stuff,Drink",
        "topic,clues for both,other clues,clues,other word,word\n"
        "drink,Strong stuff,For pirates,Goes with tonic|Juniper,rum,gin",
        "word,clues,word,clues,shared clues,topic\n"
        "gin,Goes with tonic|Juniper,rum,For pirates,Strong stuff,drink",
    ],
)
def test_clues_are_found_by_name_or_by_position(text):
    clues = (("Goes with tonic", "Juniper"), ("For pirates",))

    assert read_pairs(text.encode()) == (Pair(("gin", "rum"), clues, ("Strong stuff",), "drink"),)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("cat,dog\n\napple\n", "Line 3: 'apple' has no partner"),
        ("apple\ncat,dog\n", "Line 1: 'apple' has no partner"),
        ("cat,dog\nox,cow\ngin;rum\n", "Line 3: 'gin;rum' has no partner"),
        ("cat,dog\napple,pear,plum\n", "Line 2: 'plum' may be a third word or a clue"),
        ("word,sentence\ncat,dog\n", "Line 1: this may be a header or a pair"),
        ("cat,dog\nword 1,word 2\nox,cow\n", "Line 2: this may be a header or a pair"),
        ("word 1,word 2,word 3\na,b,c\n", "Line 1: 'word 3' is a third column of words"),
        ("word 1,word 2\nsalt, fine,sugar\n", "Line 2: 'sugar' is in a column that has no header"),
        ('cat,dog\n"ox,cow\ngin,rum\n', "Line 2: .* quotation marks do not pair up"),
        ('a,b,c\ncat,dog,"two\nlines"\ntea,teapot\n', "Line 4: .* contains the other"),
        ("猫,狗\n火车,自行车\n", "Line 2: .* differ in length"),
        ("cat,dog\n??,???\n", r"Line 2: '\?\?' is not a word"),
        ("cat,dog\nox,#N/A\n", "Line 2: '#N/A' is not one word"),
        ("1,cat\n2,dog\n", "Line 1: '1' is a number"),
        ("cat,dog\nox,c\0ow\n", "Line 2: .* is not a word"),
        ("cat,dog,a \x1b[31m pet\n", "Line 1: .* control character"),
        ("cat,dog," + "a pet|" * 31, "Line 1: a cell takes up to 30 clues"),
        ("cat,dog\n饺子,馄饨\n".encode()[:-2], "Line 2: the text is damaged"),
        (b"PK\x03\x04...", "This is a workbook"),
        ("", "no word pairs"),
        ("word 1,word 2\n", "no word pairs"),
        pytest.param("x,y\n" * 30_000, "Line 6001: there are more than 6000 rows", id="too long"),
        pytest.param(b"a" * (1 << 20) + b"a", "larger than 1 MiB", id="too large"),
        pytest.param(
            "".join(f"a{n},b{n}\n" for n in range(2, 5003)),
            "Line 5001: there are more than 5000 pairs",
            id="too many",
        ),
    ],
)
def test_an_ambiguous_or_broken_file_is_refused_with_its_line_and_cause(data, message):
    with pytest.raises(Invalid, match=message):
        words(data)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=40) | st.text('ab1猫词 ,;\t"\n\r|，#\0', max_size=40).map(str.encode))
def test_any_bytes_give_pairs_or_a_message(data):
    with suppress(Invalid):
        assert all(first and second for first, second in words(data))
