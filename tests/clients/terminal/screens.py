"""What a person would see."""

from io import StringIO

from rich.console import Console


def console(width=80, height=24):
    return Console(file=StringIO(), width=width, height=height, markup=False, highlight=False)


def seen(renderable):
    paper = console()
    paper.print(renderable)
    return paper.file.getvalue()
