import csv
import io
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from actors.games.ghost.library import built_in_pairs
from actors.games.ghost.word_lists.reader import read_pairs
from protocol.errors import Invalid
from protocol.games.ghost.words import Pair
from teahouse.commands.words import command as show_words
from tests.actors.games.ghost.room import GHOST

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
        "1. coffee, tea\n2. ice cream, sorbet\n",
        "1) coffee, tea\n(2) ice cream, sorbet\n",
        "1 coffee, tea\n2 ice cream, sorbet\n",
        "- coffee, tea\n• ice cream, sorbet\n",
        "coffee - tea\nice cream – sorbet\n",
        "Word list\n1. coffee vs tea\n2. ice cream/sorbet\n",
        "coffee/tea, ice cream/sorbet\n",
        "Human,Ghost\ncoffee,tea\nice cream,sorbet\n",
        "Civilians' word,Idiot’s word\ncoffee,tea\nice cream,sorbet\n",
        "人词,鬼词\ncoffee,tea\nice cream,sorbet\n",
        "好人的词,白痴的词\ncoffee,tea\nice cream,sorbet\n",
        "Topic,Word 1,Word 2\nHot drinks,coffee,tea\nSweet things,ice cream,sorbet\n",
        "coffee;tea;hot, dark;hot, pale\nice cream;sorbet;cold, rich;cold, light\n",
    ],
)
def test_ordinary_layouts_read_the_same(text):
    assert words(text) == ENGLISH


@pytest.mark.parametrize(
    "text",
    [
        "饺子 馄饨\n包子　馒头\n火锅  烧烤\n",
        "饺子-馄饨，包子-馒头\n火锅-烧烤\n",
        "1、饺子——馄饨\n2、包子、馒头\n③火锅VS烧烤\n",
        "平民词 卧底词\n饺子 馄饨\n包子 馒头\n火锅 烧烤\n",
    ],
)
def test_chinese_lists_are_read_as_people_type_them(text):
    assert words(text) == [("饺子", "馄饨"), ("包子", "馒头"), ("火锅", "烧烤")]


@pytest.mark.parametrize(
    "pairs",
    [
        [("7 Up", "Sprite"), ("3.5 inch", "floppy")],
        [("AC/DC", "Queen"), ("cat", "dog")],
        [("ping-pong", "yo-yo")],
        [("名词", "动词"), ("password", "crossword")],
    ],
)
def test_a_word_that_only_looks_marked_or_joined_stays_whole(pairs):
    assert words("\n".join(map(",".join, pairs))) == pairs


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "old" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_every_visible_sheet_of_a_workbook_is_read():
    drinks = [["Party words"], [], ["No.", "Civilian", "Idiot"], [1, "coffee ", "tea"]]
    data = workbook(
        drinks=drinks,
        old=[["gin", "rum"]],
        puddings=[[None, *ENGLISH[1]]],
        notes=[["Read me"], ["Be kind"]],
    )

    assert words(data) == ENGLISH
    assert GHOST.tools["pairs"](data)["skipped"] == ["Party words", "Read me"]
    with pytest.raises(Invalid, match="Sheet 'pets', row 2: 'ox' has no partner"):
        words(workbook(pets=[["cat", "dog"], ["ox"]]))


def test_a_workbook_that_unpacks_too_large_is_refused_unread():
    with ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(9 << 20))
    with pytest.raises(Invalid, match="over 8 MiB"):
        words(saved.getvalue())


def test_a_hosts_file_with_a_doubtful_title_still_opens_and_he_is_told(tmp_path, capsys):
    (path := tmp_path / "mine.csv").write_text("Friday night\ngin,rum,Strong stuff\n")
    show_words(path)

    printed = capsys.readouterr()
    assert printed.out == "gin / rum  (clues: 1)\n"
    assert "mine.csv: Line 1: 'Friday night' is skipped as a title." in printed.err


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
        ("ice cream\ncat,dog\n", "Line 1: 'ice cream' has no partner"),
        ("ice cream,\ncat,dog\n", "Line 1: 'ice cream' has no partner"),
        ("巧克力蛋糕\n猫,狗\n", "Line 1: '巧克力蛋糕' has no partner"),
        ("ice cream\napple pie\n", "Line 1: 'ice cream' has no partner"),
        ("gin-rum,oak-elm\ncat-dog,ox-cow\n", "Line 1: 'gin-rum' may be a word or a pair"),
        ("饺子 馄饨 包子\n", "Line 1: '包子' may be a third word"),
        ("Strong drinks,gin,ginger ale\nSweet things,jam,ice cream", "Line 1: .* may be a topic"),
        ("drink,gin,ginger ale\ndrink,rum,root beer\n", "Line 1: 'drink' may be a topic"),
        ("Real word,Fake word\ncat,dog\n", "Line 1: this may be a header or a pair"),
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
        (b"PK\x03\x04...", "This workbook is damaged"),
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
