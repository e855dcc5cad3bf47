from playwright.sync_api import expect

from tests.web.skirmish import CONFIRM, PLAYABLE, card, confirm, life, play, press
from tests.web.visitors import PHONE, button, create_table, next_turn, play_out

MARKUP = "<img src=x onerror=alert(1)>"
RAIDER = {"type": "creature", "power": 3, "toughness": 2, "keywords": ["swift"]}
RAIDERS = {
    "cards": [{"id": f"raider{n}", "name": f"{n} {MARKUP}", **RAIDER} for n in range(10)],
    "decks": [{"id": "raid", "name": "Raid", "cards": {f"raider{n}": 3 for n in range(10)}}],
}
ONLY_RAIDERS = {"cards": RAIDERS, "decks": ["raid"]}


def asked(page, kind):
    expect(page.locator(f".action-bar[data-kind={kind}]")).to_be_visible()


def summon(page, count):
    asked(page, "main")
    field = page.locator(".sk-near .sk-piece")
    for already in range(count):
        page.locator(PLAYABLE).first.dblclick()
        expect(field).to_have_count(already + 1)
    press(page, "pass")
    asked(page, "attack")


def try_out(page, *cards):
    options = {"cards": {"cards": list(cards)}, "trial": [each["id"] for each in cards]}
    create_table(page, "skirmish", seats=2, bots=1, seed=1, options=options)
    asked(page, "main")


def test_a_game_is_played_to_its_end_on_a_phone_and_then_replayed(visit):
    page = visit(size=PHONE, language="zh")
    create_table(page, "skirmish", seats=2, bots=1, seed=3, options={"rules": ["sudden_death"]})
    kinds = set()

    def move(kind):
        kinds.add(kind)
        if kind == "main":
            creatures = page.locator(f"{PLAYABLE}:has([data-type=creature])")
            if not creatures.count():
                return press(page, "pass")
            creatures.last.press("Enter")
        if kind == "attack" and button(page, "全选").count():
            button(page, "全选").tap()
        if not page.locator(CONFIRM).count():
            first = page.locator("[data-option]").first
            has_picks = first.inner_text().endswith("…")
            first.click()
            if not has_picks:
                return None
        return confirm(page)

    play_out(page, move)
    assert kinds >= {"deck", "main", "attack"}
    lives = page.locator(".sk-life").all_inner_texts()
    assert min(map(int, lives)) <= 0

    page.get_by_role("link", name="回放").click()
    page.get_by_label("视角").select_option("all")
    page.get_by_label("跳到结尾").click()
    expect(page.locator(".sk-life")).to_have_text(lives)
    page.get_by_role("slider").fill("2")
    page.locator(".sk-far [data-zone='p1.hand']").click()
    expect(page.locator("dialog .sk-card").first).to_be_visible()


def test_keywords_are_read_apart_from_the_text_and_a_hint_to_pass_says_so(visit):
    page = visit(size=PHONE)
    effects = {"when": "upkeep.start", "do": {"draw": 1}}
    try_out(page, {**RAIDER, "id": "imp", "name": "Imp", "cost": 1, "power": 0, "effects": effects})
    card(page, "imp", ".sk-hand").tap()
    expect(page.locator(".sk-reading")).to_contain_text("Swift · ")
    confirm(page)
    expect(card(page, "imp", ".sk-near")).to_be_visible()
    press(page, "pass")
    asked(page, "attack")
    button(page, "Hint").tap()
    expect(page.locator(".headline")).to_contain_text("Hint: Hold back.")


def test_attackers_and_blockers_are_picked_on_the_field_while_a_watcher_looks_on(visit):
    ann = visit()
    route = create_table(ann, "skirmish", seats=2, seed=1, options=ONLY_RAIDERS)
    bo = visit(route, name="Bo", size=PHONE)
    button(bo, "Take a seat").click()
    summon(ann, 2)
    press(ann, "pass")
    summon(bo, 3)
    watcher = visit(route, name="Cy", motion=True)

    button(bo, "All").click()
    bo.locator(CONFIRM).click()
    asked(ann, "block")
    expect(ann.locator(".headline")).to_contain_text("You are attacked")
    expect(ann.locator(".headline")).to_contain_text("Tap an attacker, then its blocker.")
    expect(watcher.locator(".attacking")).to_have_count(3)
    expect(watcher.locator(".sk-hand")).to_have_count(0)
    ann.locator(".attacking").nth(1).click()
    ann.locator(".sk-near .sk-piece").first.click()
    ann.locator(CONFIRM).click()
    expect(watcher.locator(".sk-badge.fight", has_text="2")).to_have_count(2)
    press(ann, "pass")

    expect(life(watcher, 0)).to_have_text("14")
    expect(watcher.locator(".sk-far .sk-piece.resting")).to_have_count(2)
    button(watcher, "Graveyard 1").first.click()
    expect(watcher.locator("dialog .sk-name")).to_contain_text(MARKUP)


def test_in_a_team_game_only_a_foe_can_be_attacked(visit):
    page = visit()
    create_table(page, "skirmish", seats=4, bots=3, seed=1, options={"teams": True, **ONLY_RAIDERS})
    summon(page, 1)
    expect(page.locator(".sk-far .tag")).to_have_text(["Foe", "Ally", "Foe"])
    expect(page.locator("[data-side='2'] button.seat")).to_have_count(0)

    page.locator(".sk-near .sk-piece").click()
    expect(page.locator(".headline")).to_contain_text("Tap the player to attack.")
    foe = page.locator("[data-side='3'] .name").inner_text()
    page.locator("[data-side='3'] button.seat").click()
    page.locator(CONFIRM).click()
    expect(page.get_by_role("log")).to_contain_text(f"Ann attacks {foe}")


def test_a_card_is_chosen_then_aimed_and_its_player_may_change_his_mind(visit):
    cheer = {
        "targets": {"cards": "field", "choose": 1},
        "do": {"counter": "+1/+1", "to": "target", "amount": 2},
    }
    page = visit()
    try_out(
        page,
        {"id": "ox", **RAIDER},
        {"id": "elk", **RAIDER},
        {"id": "cheer", "type": "spell", "play": cheer},
        {"id": "moor", "type": "terrain"},
    )
    expect(card(page, "cheer")).not_to_have_attribute("data-offer", "source")
    for kind in ("ox", "elk", "moor"):
        play(page, kind)
        expect(card(page, kind, ".sk-mat")).to_be_visible()

    card(page, "cheer").click()
    expect(page.locator("[data-offer=target]")).to_have_count(2)
    expect(page.locator(CONFIRM)).to_be_disabled()
    page.keyboard.press("Escape")
    expect(page.locator("[data-offer=target]")).to_have_count(0)
    card(page, "cheer").click()
    card(page, "elk").click()
    page.locator(CONFIRM).click()

    expect(card(page, "elk").locator(".sk-power.raised")).to_have_text("5")
    expect(card(page, "elk").locator(".sk-counters")).to_have_text("+1/+1 ×2")
    badge, name = (
        card(page, "elk").locator(it).bounding_box() for it in (".sk-counters", ".sk-name")
    )
    assert badge["y"] + badge["height"] <= name["y"] + 1
    expect(card(page, "ox").locator(".sk-power")).to_have_text("3")


def test_cards_being_viewed_or_taken_from_the_graveyard_are_laid_out_to_pick_from(visit):
    rummage = [
        {"move": {"cards": "library", "top": 4}, "to": "viewing"},
        {"move": {"cards": "viewing", "choose": 1}, "to": "hand"},
        {"discard": "you.viewing"},
        {"move": {"cards": "graveyard", "choose": 1}, "to": "hand"},
    ]
    page = visit(size=PHONE)
    try_out(page, {"id": "rummage", "type": "spell", "play": {"do": rummage}})
    prompt, _ = next_turn(page)
    play(page, "rummage")

    for laid_out in (4, 3):
        prompt, _ = next_turn(page, prompt)
        expect(page.locator(".sk-tray .sk-piece")).to_have_count(laid_out)
        page.locator(".sk-tray .sk-piece").last.tap()
        page.locator(CONFIRM).tap()
    expect(page.locator(".sk-hand .sk-piece")).to_have_count(6)


def test_an_optional_effect_is_a_button_and_an_ability_is_a_tap_on_its_card(visit):
    heal = {"change": "life", "by": 2}
    effects = [
        {"when": "enter", "with": {"card": "self"}, "optional": True, "do": heal},
        {"activate": "main", "limit": 1, "do": heal},
    ]
    page = visit()
    try_out(page, {"id": "well", "type": "relic", "effects": effects})
    play(page, "well")
    press(page, "yes")
    expect(life(page, 0)).to_have_text("22")

    card(page, "well", ".sk-near").click()
    expect(page.locator(".headline")).to_contain_text("Use the ability")
    confirm(page)
    expect(life(page, 0)).to_have_text("24")
    card(page, "well", ".sk-near").click()
    expect(page.locator("dialog .sk-text")).to_contain_text("2 life")


def test_a_graveyard_ability_shows_its_text_and_cost_before_it_is_used(visit):
    effect = {"activate": "main", "in": "graveyard", "pay": {"life": 2}, "do": {"draw": 1}}
    page = visit(size=PHONE)
    try_out(page, {"id": "echo", "type": "spell", "effects": effect})
    play(page, "echo")

    page.locator("[data-ability]").tap()
    expect(page.locator(".sk-reading")).to_contain_text("2 life")
    expect(life(page, 0)).to_have_text("20")
    page.locator(CONFIRM).tap()
    expect(life(page, 0)).to_have_text("18")


def test_seven_cards_on_a_phone_keep_their_names_clear(visit):
    draws = {"play": {"do": {"draw": 1}}, "type": "creature", "toughness": 1}
    cards = [{"id": f"c{n}", "name": f"Porcelain Tiger{'s' * (n % 2)}", **draws} for n in range(10)]
    deck = {"id": "many", "cards": {each["id"]: 3 for each in cards}}
    page = visit(size=PHONE)
    options = {"cards": {"cards": cards, "decks": [deck]}, "decks": ["many"]}
    create_table(page, "skirmish", seats=2, bots=1, options=options)
    for already in range(7):
        page.locator(PLAYABLE).first.dblclick()
        expect(page.locator(".sk-near .sk-piece")).to_have_count(already + 1)

    covered = page.evaluate(
        """() => [...document.querySelectorAll('.sk-game .sk-card')].filter(card => {
            const range = document.createRange();
            range.selectNodeContents(card.querySelector('.sk-name'));
            const name = range.getBoundingClientRect();
            const number = card.querySelector('.sk-power').getBoundingClientRect();
            return name.bottom > number.top + 1 || range.getClientRects().length > 2;
        }).length"""
    )
    assert covered == 0
