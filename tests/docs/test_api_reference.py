"""The API reference is current, and leaves out no public name."""

import inspect
import re
from importlib import import_module

import attrs

import teahouse
from tests.docs import reference

ENTRIES = dict(re.findall(r"(?ms)^### (\S+)\n(.*?)(?=^##|\Z)", reference.page()))
PUBLIC = {name: getattr(teahouse, name) for name in teahouse.__all__} | {
    title: getattr(import_module(module), name)
    for title, (module, name) in reference.PARTS_OF_TABLE.items()
}


def members(cls):
    ours = [each for each in cls.__mro__ if each.__module__ not in ("builtins", "typing")]
    fields = [field.name for field in attrs.fields(cls)] if attrs.has(cls) else []
    methods = [
        name
        for each in ours
        for name, member in vars(each).items()
        if isinstance(member, property | staticmethod | classmethod) or inspect.isfunction(member)
        if reference.INTERNAL not in (member.__doc__ or "")
    ]
    return [name for name in (*fields, *methods) if not name.startswith("_")]


def test_the_page_is_what_the_source_gives():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "Run `make docs`."


def test_every_public_name_and_member_is_there():
    assert PUBLIC.keys() <= ENTRIES.keys()
    wanted = [(name, m) for name, it in PUBLIC.items() if inspect.isclass(it) for m in members(it)]

    assert len(wanted) > 150
    assert [(n, m) for n, m in wanted if not re.search(rf"[ (`]{m}[(:`]", ENTRIES[n])] == []


def test_every_name_and_method_is_described():
    prose = {name: re.sub(r"(?s)```.*?```|\n- .*", "", text) for name, text in ENTRIES.items()}
    bare = [
        (name, m) for name, text in ENTRIES.items() for m in re.findall(r"(?m)^- `([^`]*)`$", text)
    ]

    assert [name for name, text in prose.items() if not text.strip()] == []
    assert bare == []
