import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from protocol.encoding import decode_text
from protocol.errors import Invalid

TEXTS = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), max_size=60)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(TEXTS)
@example('# 蘋果\nport = 80\nwords = ["鳳梨.csv"]\n')
@example("4♣️ 8♠️ 7♦️ Q♥️ J♥️ Q♣️ 6♠️\n")
@example("# encoding: cp1252\ncafé\n")
def test_utf_8_and_marked_text_is_never_guessed_at(text):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name: 茶馆\ncost: 1\n", "utf-16-le"),
        ("name: 茶馆\ncost: 1\n", "utf-16-be"),
        ("name: 茶馆\ncost: 1\n", "gbk"),
        ("企鹅,鸭子\r\n僵尸,妖怪", "gbk"),
        ("哈利·波特,彩虹——晚霞", "gbk"),
        ("cat,dog\n電腦,手機\n火車,汽車\n", "big5"),
        pytest.param("cat,dog\n" * 100 + "jalapeño,chili\n", "cp1252", id="one accent"),
        ("name: Crème brûlée\n", "cp1252"),
        ("cost: 1\n\0\0", "utf-8"),
        ("薯条,鸡翅", "gbk"),
        ("黄瓜,番茄\r\n", "gbk"),
        ("餃子,餛飩\r\n", "gbk"),
        ("電腦,手機", "big5"),
        ("café,tea", "cp1252"),
        ("été,hiver\r\n", "cp1252"),
        ("rock’n’roll,jazz\r\n", "cp1252"),
        ("猫,狗", "utf-16-le"),
        ("剪刀,菜刀\r\n", "utf-16-le"),
        ("饺子,馄饨", "utf-16-be"),
        ("고양이,강아지\n커피,녹차\n", "cp949"),
        ("コーヒー,紅茶\n電車,バス\n", "cp932"),
        ("кошка,собака\nчай,кофе\n", "cp1251"),
    ],
)
def test_text_without_a_mark_is_recognised(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_damage_is_refused_with_its_line():
    with pytest.raises(Invalid, match="Line 2: the text is damaged"):
        decode_text(b"one\ntwo \x81")
