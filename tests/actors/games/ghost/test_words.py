import pytest

from actors.games.ghost.library import built_in_pairs
from actors.table.core.creation import set_up
from clients.bots.ghost.topics import TOPICS
from protocol.errors import Failure, Refusal
from protocol.games.ghost.words import MAX_LINE, gives_away
from protocol.messages.requests import Create
from teahouse.registry import load_game
from teahouse.registry.content import Content
from tests.actors.games.ghost.room import GHOST

PAIRS = built_in_pairs()


def drawn(game, seed=0, **options):
    return set_up(game, Create("ghost", seed=seed, options=options)).options


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_language_has_a_hundred_pairs_and_no_word_twice(language):
    words = [word for pair in PAIRS if pair.language == language for word in pair.words]

    assert len(words) == len(set(words)) >= 200


def test_neither_word_contains_the_other_and_chinese_words_are_equally_long():
    for pair in PAIRS:
        first, second = pair.words
        assert first not in second
        assert second not in first
        assert pair.language == "en" or len(first) == len(second)


def test_every_word_has_several_clues_that_its_holder_may_say():
    for pair in PAIRS:
        assert pair.topic in ("", *TOPICS)
        for word, own in zip(pair.words, pair.clues, strict=True):
            assert min(len(own), len(pair.shared)) >= 3
            for clue in (*own, *pair.shared):
                assert len(clue) <= MAX_LINE
                assert not gives_away(clue, word), (word, clue)


def test_a_table_keeps_only_the_pair_that_it_drew():
    tables = [drawn(GHOST, seed)["pairs"] for seed in range(20)]

    assert {len(pairs) for pairs in tables} == {1}
    assert len({tuple(pairs[0]) for pairs in tables}) > 10


def test_a_tables_own_pairs_are_tidied_drawn_from_and_set_the_language():
    own = [[" ice  cream\u200b", "sorbet"], ["猫", "狗"]]
    tables = [drawn(GHOST, seed, pairs=own) for seed in range(10)]

    assert {(table["language"], *table["pairs"][0]) for table in tables} == {
        ("en", "ice cream", "sorbet"),
        ("zh", "猫", "狗"),
    }


@pytest.mark.parametrize(
    ("pair", "cause"),
    [
        (["tea", "Teapot"], "contains the other"),
        (["Tea", "ｔｅａ"], "both words"),
        (["火车", "自行车"], "differ in length"),
        (["tea", " "], "needs two words"),
        (["tea", "x" * 41], "longer than 40"),
        (["tea", "\x1b[31mred"], "not a word"),
        (["tea"], "at least 2"),
        (["tea", "milk", "beer"], "at most 2"),
    ],
)
def test_a_bad_pair_is_refused_with_its_place_and_cause(pair, cause):
    with pytest.raises(Refusal, match=rf"options\.pairs\[1\]: .*{cause}") as refused:
        drawn(GHOST, pairs=[["cat", "dog"], pair])

    assert refused.value.code == "bad_options"


def test_a_hosts_files_replace_the_built_in_pairs_of_their_language(tmp_path):
    (tmp_path / "a.csv").write_text("gin,rum\n")
    (tmp_path / "b.csv").write_text("oak;elm\n")
    game = load_game("ghost", Content(words=(tmp_path / "a.csv", tmp_path / "b.csv")))

    assert {drawn(game, seed)["pairs"][0][0] for seed in range(10)} == {"gin", "oak"}
    assert drawn(game, language="zh") == drawn(GHOST, language="zh")


def test_a_hosts_bad_or_missing_file_is_named(tmp_path):
    (tmp_path / "bad.csv").write_text("gin,rum\noak\n")

    with pytest.raises(Failure, match=r"bad\.csv: Line 2: 'oak' has no partner"):
        load_game("ghost", Content(words=(tmp_path / "bad.csv",)))
    with pytest.raises(Failure, match=r"gone\.csv: No such file"):
        load_game("ghost", Content(words=(tmp_path / "gone.csv",)))


def test_the_pairs_tool_gives_what_create_takes():
    upload = GHOST.tools["pairs"]("词一\t词二\t线索\r\n猫\t狗\t宠物\r\n".encode("utf-16"))

    assert upload == {"pairs": [["猫", "狗"]]}
    assert drawn(GHOST, **upload)["pairs"] == [["猫", "狗"]]
