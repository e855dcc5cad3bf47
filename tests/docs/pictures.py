"""Retakes the pictures in docs/images, from seeded games at a server of its own."""

import re
import shutil
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.actors.games.sanguosha.kit import EVERYTHING
from tests.web.conftest import BROWSERS, QUIET
from tests.web.house import House
from tests.web.sanguosha import switch_off_passing
from tests.web.visitors import DESK, PATIENCE_MS, PHONE, Visitors, create_table, next_turn

IMAGES = Path(__file__).parents[2] / "docs" / "images"
GAMES = [f"--game={IMAGES.parent}/examples/{game}.py" for game in ("werewolf", "dou_dizhu")]
GAP = 40
SETTLE_MS = 2500
"""Until damage figures and arrows have faded."""
FOLLOW_HINT = """async () => {
    const { link } = await import('/static/core/link.js');
    const { prompt, option, inputs } = await link.ask({ type: 'hint' });
    await link.ask({ type: 'answer', prompt, option, inputs });
}"""


def lobby(visit, **how):
    page = visit(**how)
    expect(page.locator(".game-list")).to_be_visible()
    return page


def played(page, *, until, after=0):
    """Follow the hints past `after` prompts of the kind `until`, and stop at the next."""
    prompt = None
    while turn := next_turn(page, prompt):
        prompt, kind = turn
        if kind == until and (after := after - 1) < 0:
            return page
        page.evaluate(FOLLOW_HINT)
    raise RuntimeError(f"the game ended before a prompt of the kind {until!r}: try another seed")


def ghost(visit, **how):
    page = visit(**how)
    create_table(page, "ghost", seats=9, bots=8, seed=2)
    played(page, until="vote").locator(".seat[aria-pressed=false]").nth(2).click()
    return page


def sanguosha(visit):
    page = visit()
    switch_off_passing(page)
    options = {"packages": list(EVERYTHING)}
    create_table(page, "sanguosha", seats=8, bots=7, seed=6, options=options)
    return played(page, until="play")


def skirmish(visit):
    page = visit()
    create_table(page, "skirmish", seats=2, bots=1, seed=4)
    return played(page, until="main", after=9)


def freecell(visit, **how):
    page = visit(**how)
    create_table(page, "freecell", options={"deal": 617})
    for keys in ("1a", "4b"):
        prompt, _ = next_turn(page)
        page.keyboard.type(keys)
        next_turn(page, prompt)
    return page


def editor(visit):
    page = visit("editor", size={**DESK, "height": 1130})
    expect(page.locator(".ed-preview")).to_have_attribute("data-checked", "true")
    return page


def werewolf(visit, **how):
    page = visit(**how)
    create_table(page, "werewolf", bots=8, seed=8, deadlines={"night": 0.5, "shot": 0.5})
    for kind, option in ("run", "pass"), ("vote", "abstain"):
        page.locator(f"[data-kind={kind}] [data-option={option}]").click()
    expect(page.locator("[data-interrupt]")).to_be_visible()
    played(page, until="vote").locator(".seat[aria-pressed=false]").nth(2).click()
    return page


def dou_dizhu(visit, **how):
    page = visit(**how)
    create_table(page, "dou_dizhu", bots=2, seed=3)
    page.locator(".segments button").last.click()
    bidding, _ = next_turn(page)
    page.locator("[data-option=bid]").click()
    next_turn(page, bidding)
    suggest = page.locator(".options [data-repeats]").first
    while not page.locator("[data-kind=play] [data-option=pass]").count():
        prompt, _ = next_turn(page)
        suggest.click()
        page.locator("[data-option=play]").click()
        next_turn(page, prompt)
    suggest.click()
    return page


def examples(visit):
    return side_by_side(visit, (werewolf, "en"), (dou_dizhu, "zh"), (dou_dizhu, "en"))


def phones(visit):
    return side_by_side(visit, (lobby, "zh"), (ghost, "en"), (freecell, "en"))


def side_by_side(visit, *scenes):
    shots = [shot(scene(visit, size=PHONE, language=language)) for scene, language in scenes]
    step = PHONE["width"] + GAP
    sheet = Image.new("RGBA", (len(shots) * step - GAP, PHONE["height"]))
    for place, each in enumerate(shots):
        sheet.paste(each, (place * step, 0))
    return sheet


SCENES = {
    "lobby": lobby,
    "phones": phones,
    "ghost": ghost,
    "sanguosha": sanguosha,
    "skirmish": skirmish,
    "freecell": freecell,
    "card-editor": editor,
    "examples": examples,
}


def shot(page):
    page.mouse.move(0, 0)
    # The warning is true only of the games that are staged here.
    seeded = page.locator(".bar .tag", has_text=re.compile("Fixed seed|固定种子"))
    seeded.evaluate_all("all => all.forEach((tag) => (tag.style.display = 'none'))")
    page.wait_for_timeout(SETTLE_MS)
    picture = Image.open(BytesIO(page.screenshot()))
    page.close()
    return picture


def main(names):
    if unknown := set(names) - set(SCENES):
        sys.exit(f"There is no picture {unknown.pop()!r}. There are: {', '.join(SCENES)}.")
    expect.set_options(timeout=PATIENCE_MS)
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=QUIET)
        for name in names or SCENES:
            # The lobby's picture is of a server with no games added.
            games = GAMES if name == "examples" else ()
            with (
                TemporaryDirectory() as folder,
                House(Path(folder), *games) as house,
                Visitors(browser, house) as visitors,
            ):
                scene = SCENES[name](visitors.open)
                picture = scene if isinstance(scene, Image.Image) else shot(scene)
                picture.save(IMAGES / f"{name}.webp", quality=85)
                print(f"docs/images/{name}.webp")


if __name__ == "__main__":
    main(sys.argv[1:])
