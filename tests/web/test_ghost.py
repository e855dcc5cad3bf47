from playwright.sync_api import expect

from tests.web.visitors import PHONE, button, create_table, next_turn, play_out

PAIRS = {"pairs": [["teapot", "kettle"]]}
# Seeds that deal seat 0 of nine this role.
GHOST, HUMAN = 0, 2


def sit(page, seed, **options):
    return create_table(page, "ghost", bots=8, seed=seed, options={**PAIRS, **options})


def look_at_card(page):
    page.locator(".secret").click()
    return page.locator(".secret").inner_text()


def vote(page):
    page.locator("button.seat").last.click()
    page.locator("[data-option=vote]").click()


def move(page, kind):
    if kind in ("vote", "first_speaker"):
        vote(page)
    else:
        page.locator(".prompt input").fill("It is warm")
        page.keyboard.press("Enter")


def test_one_click_on_a_chinese_phone_starts_a_game_that_is_played_to_the_reveal(visit):
    page = visit(language="zh", size=PHONE, motion=True)
    page.locator("[data-game=ghost] .primary").click()
    play_out(page, lambda kind: move(page, kind))

    words = page.locator(".cloth .word-card b").all_inner_texts()
    assert [word.isascii() for word in words] == [False, False]
    expect(page.locator(".seat .role")).to_have_count(9)
    expect(page.locator(".seat .role.ghost")).to_have_count(3)
    expect(page.locator(".clues").first).to_contain_text("It is warm")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_word_is_hidden_until_asked_for_and_may_not_be_said(visit):
    page = visit()
    sit(page, HUMAN)
    prompt, _ = next_turn(page)
    before = page.content()
    word = look_at_card(page).split()[-1]
    assert word in PAIRS["pairs"][0]
    assert f"“{word}”" not in before
    assert f">{word}<" not in before

    page.locator(".prompt input").fill(f"a {word}")
    page.keyboard.press("Enter")
    expect(page.locator(".action-bar .fault")).to_have_text("You may not say your own word.")
    expect(page.locator(".prompt input")).to_have_value(f"a {word}")
    button(page, "Pass").click()
    assert next_turn(page, prompt)


def test_the_ghosts_talk_is_gone_once_they_have_chosen(visit):
    page = visit()
    sit(page, GHOST)
    expect(page.locator(".role.ghost")).to_have_count(3)
    page.get_by_label("Whisper to the ghosts…").fill("Boo, friends")
    page.keyboard.press("Enter")
    expect(page.locator(".whispers")).to_contain_text("Boo, friends")

    prompt = None
    while (turn := next_turn(page, prompt))[1] == "first_speaker":
        prompt = turn[0]
        vote(page)
    assert "Boo, friends" not in page.content()


def test_in_one_room_a_ghosts_screen_is_a_humans_until_he_looks(visit):
    screens = []
    for seed in (HUMAN, GHOST):
        page = visit(size=PHONE)
        settings = {"deadlines": {"first_speaker": None}, "options": {"in_person": True}}
        create_table(page, "ghost", bots=8, seed=seed, **settings)
        next_turn(page)
        screens.append(page.locator(".shell").inner_html())
    assert screens[0] == screens[1]

    page.clock.install()
    table = page.locator(".round-table")
    before = table.inner_html(), table.bounding_box()
    assert "You are a ghost" in look_at_card(page)
    assert (table.inner_html(), table.bounding_box()) == before
    page.clock.fast_forward(5000)
    expect(page.locator(".secret")).to_have_text("See my word")
    vote(page)
    button(page, "Done").click()
    expect(page.locator(".log")).to_contain_text("Ann has spoken.")


def test_a_host_brings_his_own_pairs_and_is_told_what_is_wrong_with_them(visit):
    page = visit("game/ghost", refused=True)

    def upload(text):
        file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode("utf-16")}
        page.locator("input[type=file]").set_input_files(file)

    upload("饺子\t包子\r\n月亮\r\n")
    expect(page.get_by_role("alert")).to_contain_text("ine 2")
    upload("1. 猫 狗\r\n2. 饺子 馄饨\r\n")
    expect(page.locator(".word-pairs bdi")).to_have_text(["猫", "狗", "饺子", "馄饨"])
    page.locator(".word-pairs input").first.uncheck()
    expect(page.get_by_text("1 pair from mine.csv")).to_be_visible()
    button(page, "Open the table").click()
    button(page, "Fill with bots and start").click()
    card = look_at_card(page)
    assert any(shown in card for shown in ("饺子", "馄饨", "2 characters"))
