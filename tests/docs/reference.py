"""Writes docs/api.md from the source's signatures and docstrings: `make docs`.

It reads the source and imports none of it, so the page is the same on every Python, with or
without the optional extras.
"""

import ast
import re
from functools import cache
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "api.md"

# Classes that rules reach through a `Table`, and never import.
PARTS_OF_TABLE = {
    "Table.talk": ("actors.table.rules.talk", "Talk"),
    "Table.votes": ("actors.table.rules.votes", "Votes"),
    "Table.clocks": ("actors.table.rules.clocks", "Clocks"),
}
INTERNAL = "The table calls this"

_OPENING = """\
# API reference

Every public name, by `from teahouse import NAME`. `make docs` writes this page from the source.
[Writing a game](games.md), [Bots](bots.md) and [Testing](testing.md) show them in use.
"""


def page():
    parts = [_OPENING]
    for heading, names in _groups():
        parts += [f"## {heading}\n", " · ".join(f"[{n}](#{n.lower()})" for n in names) + "\n"]
        for name in names:
            parts += _entry(name, *_find("teahouse", name))
            for part, place in PARTS_OF_TABLE.items() if name == "Table" else ():
                parts += _entry(part, *_find(*place), made_by_user=False)
    parts.append("## For PettingZoo\n")
    parts += _entry("pettingzoo.env", *_find("teahouse.pettingzoo", "env"))
    return "\n".join(parts)


def _groups():
    """The comments in `__all__` divide it."""
    listed = re.search(r"__all__ = \[.*?\n(.*?)\]", _source("teahouse"), re.DOTALL)[1]
    for group in listed.split("# ")[1:]:
        heading, _, names = group.partition("\n")
        yield heading, re.findall(r'"(\w+)"', names)


def _entry(title, module, node, doc, made_by_user=True):
    is_class = isinstance(node, ast.ClassDef)
    yield f"### {title}\n"
    if not is_class:
        yield f"```python\n{_signature(node)}\n```\n"
    elif made_by_user and (signature := _constructor(module, node)):
        yield f"```python\n{signature}\n```\n"
    if doc:
        yield f"{doc}\n"
    if is_class and (members := dict(_members(module, node))):
        yield "".join(f"- {line}\n" for line in members.values())


def _constructor(module, node):
    """Only for a class that is a list of fields. Teahouse makes the others."""
    fields = [_field(each) for each in node.body if _is_field(each)]
    if node.decorator_list and fields:
        return _call(node.name, fields)
    for each in node.body:
        if getattr(each, "name", "") == "__init__" and ast.get_docstring(each):
            return _call(node.name, _parameters(each)) + "".join(
                f"\n# {line}".rstrip() for line in ast.get_docstring(each).splitlines()
            )
    bases = [ast.unparse(base) for base in node.bases if "[" not in ast.unparse(base)]
    return f"class {node.name}({', '.join(bases)})" if bases and _is_error(module, node) else None


def _is_error(module, node):
    names = [base.id for base in node.bases if isinstance(base, ast.Name)]
    found = (_find(module, name) for name in names)
    return any(base is None or _is_error(*base[:2]) for base in found)


def _members(module, node):
    for base in node.bases:
        if isinstance(base, ast.Name) and (found := _find(module, base.id)):
            yield from _members(*found[:2])
    for member, doc in _documented(node.body):
        name = _name(member)
        if name == "__init__":
            for line, about in _documented(member.body):
                if about and (attribute := _name(line)) and not attribute.startswith("_"):
                    yield attribute, f"`{attribute}`: {_one_line(about)}"
        elif not name or name.startswith("_") or INTERNAL in (doc or ""):
            continue
        elif isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef):
            decorators = "".join(map(ast.unparse, member.decorator_list))
            if "setter" not in decorators:
                shown = name if "property" in decorators else _one_line(_signature(member))
                shown = shown.replace("( ", "(").replace(", )", ")")
                yield name, f"`{shown}`: {_one_line(doc)}" if doc else f"`{shown}`"
        elif doc:
            yield name, f"`{name}`: {_one_line(doc)}"


def _signature(node):
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return ast.unparse(node)
    decorators = "".join(map(ast.unparse, node.decorator_list))
    returns = ast.unparse(node.returns) if node.returns else "None"
    entered = re.fullmatch(r"(?:AsyncIterator|AbstractAsyncContextManager)\[(.*)\]", returns)
    if entered and ("contextmanager" in decorators or returns.startswith("Abstract")):
        return _call(f"async with {node.name}", _parameters(node), f" as {entered[1]}")
    verb = "await " if isinstance(node, ast.AsyncFunctionDef) else ""
    return _call(verb + node.name, _parameters(node), "" if returns == "None" else f" -> {returns}")


def _parameters(node):
    # No default has a comma outside brackets, so the brackets' depth finds each parameter.
    parameters, depth = [""], 0
    for char in ast.unparse(node.args):
        depth += (char in "([{") - (char in ")]}")
        if char == "," and not depth:
            parameters.append("")
        else:
            parameters[-1] += char
    spaced = (re.sub(r"^(\w+: [^=]*)=", r"\1 = ", each.strip()) for each in parameters)
    return [each for each in spaced if each not in ("", "self", "cls")]


def _call(name, parameters, after=""):
    line = f"{name}({', '.join(parameters)}){after}"
    spread = "".join(f"    {each},\n" for each in parameters)
    return line if len(line) <= 100 else f"{name}(\n{spread}){after}"


def _is_field(node):
    is_annotated = isinstance(node, ast.AnnAssign) and not _name(node).startswith("_")
    return is_annotated and "ClassVar" not in ast.unparse(node.annotation)


def _field(node):
    default = node.value
    if isinstance(default, ast.Call) and ast.unparse(default.func) == "field":
        given = {keyword.arg: keyword.value for keyword in default.keywords}
        default = ast.Constant(...) if "factory" in given else given.get("default")
    if isinstance(default, ast.Call) and ast.unparse(default.func) in ("Factory", "cast"):
        default = ast.Constant(...)
    written = f" = {ast.unparse(default)}" if default else ""
    return f"{_name(node)}: {ast.unparse(node.annotation)}{written}"


def _find(module, name):
    """The module that defines a name, the definition and its docstring. None if it is not ours."""
    tree = ast.parse(_source(module))
    for node, doc in _documented(tree.body):
        if _name(node) == name:
            return module, node, doc
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and any(each.name == name for each in node.names):
            return _find(node.module, name)
    return None


def _documented(body):
    """Each statement, with its docstring or the string that follows it."""
    for node, after in pairwise([*body, None]):
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            yield node, ast.get_docstring(node)
        else:
            yield node, ast.get_docstring(ast.Module([after] if after else [], []))


def _name(node):
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
    return getattr(target, "name", getattr(target, "id", getattr(target, "attr", "")))


def _one_line(text):
    return " ".join(text.split())


@cache
def _source(module):
    path = ROOT.joinpath(*module.split("."))
    files = [file for file in (path / "__init__.py", path.with_suffix(".py")) if file.is_file()]
    return files[0].read_text("utf-8") if files else ""


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
