def test_spending_adds_up_and_refills(store):
    assert store.spend({"ann": 100, "bo": 5}, 1.0, 1e9) == {"ann": 100, "bo": 5}
    assert store.spend({"ann": 50, "bo": 5}, 1.0, 1e9 + 10) == {"ann": 140, "bo": 5}
    assert [store.spent(each, 1.0, 1e9 + 20) for each in ("ann", "bo", "cy")] == [130, 0, 0]


def test_two_doubtful_strikes_count_only_at_the_same_step(store):
    assert not store.strike("t", certain=False)
    store.change("INSERT INTO steps VALUES ('t', 1, ?)", b"{}")
    assert [store.strike("t", certain=False) for _ in range(2)] == [False, True]
    assert (store.struck_out(), store.standing("t").struck_out) == ({"t"}, True)

    store.pardon("t")
    assert (store.struck_out(), store.standing("t").struck_out) == (set(), False)
