from playwright.sync_api import expect

from tests.web.skirmish import card, life, play
from tests.web.visitors import PHONE, button

SET = """\
cards:
  - Name: Wok Hei
    type: spell
    cost: 1
    play:
      do: {damage: 3, to: enemeis}
      colour: red
"""
MANGLED = b"""\
cards:
  - null
  - {name: [1], type: constructor, cost: {a: 1}, keywords: [{}], play: 3, effects: [null, 4, {}]}
  - name: Odd
    type: relic
    effects: {when: [], with: {a: null}, do: [{draw: {undefined: keep me}}, [1]]}
decks: [{name: Odd, cards: 7}]
counters: word
"""


def at(page, path):
    """The field or item at a path inside the open card."""
    return page.locator(f"[data-path$='].{path}']")


def checked(page):
    expect(page.locator(".ed-preview")).to_have_attribute("data-checked", "true")


def import_file(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.get_by_label("Import").set_input_files(file)


def exported(page, label):
    with page.expect_download() as download:
        button(page, label).click()
    return download.value.path().read_bytes()


def test_a_card_is_built_from_forms_survives_a_reload_and_fires_against_a_bot(visit):
    page = visit("editor")
    page.get_by_label("New", exact=True).select_option("cards")
    page.get_by_label("Name (English)").fill("Scalding <b>Pot</b>")
    at(page, "cost").get_by_role("spinbutton").fill("6")
    at(page, "effects").locator("select").select_option(" when")
    at(page, "effects[0].when").locator("select").select_option("summon")
    at(page, "effects[0].do[0]").locator(".ed-head select").first.select_option(" damage")
    at(page, "effects[0].do[0].damage").get_by_role("spinbutton").fill("7")
    at(page, "effects[0].do[0].to").locator("select").first.select_option("enemies")
    expect(page.locator(".ed-preview .sk-text")).to_contain_text("7 damage")

    page.reload()
    expect(page.locator(".ed-preview .sk-name")).to_have_text("Scalding <b>Pot</b>")
    expect(page.locator(".sheet")).to_have_css("width", "1400px")
    button(page, "Try it").click()
    play(page, "scalding_b_pot_b")
    expect(life(page, 1)).to_have_text("13")
    button(page, "Trace").click()
    expect(page.locator(".sk-trace [data-what=effect]").first).to_contain_text("Scalding <b>Pot")

    page.keyboard.press("Escape")
    button(page, "Back to the editor").click()
    expect(page.locator(".ed-tab")).to_have_count(2)


def test_a_newcomer_on_a_phone_plays_the_example_card_at_once(visit):
    page = visit("editor", size=PHONE, language="zh")
    expect(page.locator(".ed-text")).to_contain_text("2点伤害")
    button(page, "试玩").tap()
    play(page, "kettle_imp")
    expect(card(page, "kettle_imp", ".sk-near")).to_be_visible()
    expect(life(page, 1)).to_have_text("18")


def test_an_imported_card_shows_each_fault_in_its_place_until_it_is_put_right(visit):
    page = visit("editor", refused=True)
    import_file(page, "broken.yaml", b"cards: [")
    expect(page.get_by_role("alert")).to_contain_text("broken.yaml was not imported")
    import_file(page, "wok.yaml", SET.replace("\n", "\r\n").encode("utf-16"))

    expect(at(page, "play.do[0].to").locator(".ed-fault")).to_contain_text("enemies")
    button(page, "Try it").click()
    expect(at(page, "play.colour").locator("input")).to_be_focused()
    at(page, "play.do[0].to").locator("select").select_option("enemies")
    button(page, "Remove: Colour").click()
    expect(page.locator(".ed-actions")).to_contain_text("No faults")
    button(page, "Undo").click()
    expect(at(page, "play.colour").locator(".ed-fault")).to_be_visible()


def test_a_mangled_file_loses_nothing_and_leaves_the_editor_working(visit):
    page = visit("editor")
    import_file(page, "mangled.yaml", MANGLED)
    expect(page.locator(".ed-tab")).to_have_count(6)
    for tab in page.locator(".ed-tab").all()[1:]:
        tab.click()
        expect(page.locator(".ed-entry-form .ed-fault").first).to_be_visible()
    assert b"keep me" in exported(page, "Export")


def test_a_bare_list_of_cards_is_imported_as_a_deck(visit):
    page = visit("editor")
    import_file(page, "Mine.txt", "# Mine\r\nKettle Imp x2\r\n3x 泥牛\r\n".encode("utf-16"))
    expect(page.get_by_label("Name (English)")).to_have_value("Mine")
    expect(page.locator(".ed-copy.held bdi")).to_have_text(["Kettle Imp", "Mud Ox"])
    expect(page.locator(".ed-copy.held output")).to_have_text(["2", "3"])


def test_a_deck_with_a_card_of_my_own_is_exported_and_played_by_someone_else(visit):
    ann = visit("editor")
    button(ann, "Examples").click()
    ann.locator("dialog .chip").first.click()
    ann.locator("[data-kind=kettle_imp]").get_by_label("One more").click()
    expect(ann.locator(".ed-fault")).to_contain_text("31")
    ann.locator(".ed-copy.held").last.get_by_label("One fewer").click()
    expect(ann.locator(".ed-fault")).to_have_count(0)
    file = exported(ann, "Export this alone")

    bo = visit("game/skirmish", name="Bo")
    upload = {"name": "deck.yaml", "mimeType": "text/plain", "buffer": file}
    bo.get_by_label("Choose a file").set_input_files(upload)
    expect(bo.get_by_text("deck.yaml: 1 card, 1 deck")).to_be_visible()
    bo.get_by_role("group", name="Bots among them").get_by_label("More").click()
    button(bo, "Open the table").click()
    name = ann.get_by_label("Name (English)").input_value()
    bo.locator(".sk-deck", has_text=name).get_by_role("button", name="Cards").click()
    expect(bo.locator("dialog .sk-name", has_text="Kettle Imp")).to_be_visible()


def test_every_shipped_card_has_a_form_with_no_raw_data_and_no_fault(visit):
    page = visit("editor")
    tools = page.url.partition("#")[0] + "games/skirmish"
    shipped = page.request.post(f"{tools}/sets").json()
    count = 1
    for each in shipped["sets"]:
        file = page.request.post(f"{tools}/export", data=each["set"]).json()
        import_file(page, "set.yaml", file["text"].encode())
        count += sum(map(len, each["set"].values()))
        expect(page.locator(".ed-tab")).to_have_count(count)
    checked(page)

    misfits = page.evaluate(
        """async () => {
            const misfits = [];
            for (const tab of document.querySelectorAll('.ed-tab')) {
                await tab.click();
                const sheet = document.querySelector('.ed-entry-form');
                if (sheet.querySelector('.code, .ed-fault')) misfits.push(tab.textContent);
            }
            return misfits;
        }"""
    )
    assert count > 48
    assert misfits == []


IMPS = b"""\
cards:
  - {name: Kettle Imp, type: relic}
  - {name: Imp Caller, type: spell, play: {do: {create: kettle_imp}}}
"""


def test_an_import_replaces_nothing_unasked(visit):
    page = visit("editor")
    import_file(page, "imps.yaml", IMPS)
    button(page, "Cancel").click()
    expect(page.locator(".ed-tab")).to_have_text(["Kettle Imp"])

    import_file(page, "imps.yaml", IMPS)
    button(page, "Keep both").click()
    expect(page.locator(".ed-tab")).to_have_text(["Kettle Imp", "Kettle Imp 2", "Imp Caller"])
    assert b"create: kettle_imp_2" in exported(page, "Export")

    button(page, "Undo").click()
    import_file(page, "imps.yaml", IMPS)
    button(page, "Replace mine").click()
    expect(page.locator(".ed-tab")).to_have_text(["Kettle Imp", "Imp Caller"])


def test_a_faulty_import_counts_its_faults_and_opens_the_first(visit):
    faulty = SET.replace("cards:\n", "cards:\n  - {name: Fine, type: relic}\n").encode()
    page = visit("editor")
    import_file(page, "wok.yaml", faulty)
    expect(page.get_by_role("alert")).to_contain_text("with 2 faults to fix")
    expect(page.get_by_role("alert")).to_contain_text("Line 7: Wok Hei: play.do[0].to")
    expect(page.get_by_label("Name (English)")).to_have_value("Wok Hei")
    page.locator(".ed-tab", has_text="Fine").click()
    button(page, "2 faults elsewhere").click()
    expect(page.get_by_label("Name (English)")).to_have_value("Wok Hei")

    form = visit("game/skirmish")
    upload = {"name": "wok.yaml", "mimeType": "text/plain", "buffer": faulty}
    form.get_by_label("Choose a file").set_input_files(upload)
    expect(form.get_by_role("alert")).to_contain_text("Line 7: Wok Hei: play.do[0].to")


def test_a_name_in_one_language_is_the_name_in_both_and_the_id_follows_all_of_it(visit):
    page = visit("editor")
    name, card_id = page.get_by_label("Name (English)"), at(page, "id").locator("input")
    page.get_by_label("New", exact=True).select_option("cards")
    name.clear()
    name.press_sequentially("Enter the Dragon")
    expect(card_id).to_have_value("enter_the_dragon")
    expect(page.get_by_label("Name (中文)")).to_have_value("")

    page.get_by_label("New", exact=True).select_option("cards")
    page.get_by_label("Name (中文)").fill("猛龙过江")
    expect(name).to_have_value("猛龙过江")
    expect(card_id).to_have_value("猛龙过江")


def test_warnings_show_in_their_places_and_looking_at_the_top_cards_is_one_choice(visit):
    page = visit("editor", size=PHONE)
    at(page, "effects[0].when").locator("select").select_option("draw")
    expect(at(page, "effects[0].when")).to_contain_text("never happens")
    page.get_by_label("Name (English)").fill("Scald")
    expect(at(page, "name")).to_contain_text("replaces the server's")
    expect(page.locator(".ed-actions")).to_contain_text("2 warnings")

    at(page, "effects[0].do").locator(".ed-add select").last.select_option(" look")
    expect(page.locator(".ed-text")).to_contain_text("ook at the top four cards")
    menu = at(page, "effects[0].do[1].move.cards[0]")
    choice, remove = (menu.locator(each).bounding_box() for each in ("select", ".ed-handles"))
    assert choice["x"] + choice["width"] <= remove["x"]
