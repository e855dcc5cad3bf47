"""Whatever the pages point to exists: other pages, headings, files, folders and modules."""

import re
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
FOLDERS = ("protocol", "actors", "clients", "loadtest", "teahouse", "tests", "docs", ".ci")


def mentions(pattern):
    found = [(page, each) for page, text in PAGES.items() for each in re.findall(pattern, text)]
    assert len(found) > 5
    return found


def as_glob(path):
    return re.sub(r"GAME|<\w+>", "*", path.rstrip("./"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    def is_broken(page, file, anchor):
        target = page.parent / file if file else page
        return not target.exists() or (anchor and anchor not in anchors(target))

    links = mentions(r"\]\(([^):#]*)(?:#([^)]+))?\)")
    assert len(links) > 20
    assert [(page.name, link) for page, link in links if is_broken(page, *link)] == []


def test_every_path_from_the_root_exists():
    paths = mentions(rf"(?<![\w/.~-])(?:{'|'.join(map(re.escape, FOLDERS))})/[\w./*<>-]*")
    assert [(page.name, path) for page, path in paths if not any(ROOT.glob(as_glob(path)))] == []


def test_every_shortened_path_is_the_end_of_one_that_exists():
    """A page about one folder may write `model/moves.py` for a file inside it."""
    paths = mentions(r"`((?:[\w<>]+/)+(?:[\w*<>-]+\.(?:py|js|css|yaml))?)`")

    def exists(path):
        return any(any(ROOT.glob(f"{each}{as_glob(path)}")) for each in starts)

    starts = ["", *(f"{folder}/**/" for folder in FOLDERS if folder != ".ci")]
    assert [(page.name, path) for page, path in paths if not exists(path)] == []


def test_every_module_that_is_run_exists():
    modules = mentions(r"python -m ([a-z_.]+[a-z])\b")
    assert [(page.name, name) for page, name in modules if not find_spec(name)] == []
