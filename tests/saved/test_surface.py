"""A program that was written against a release finds every name in each later one."""

import ast
from pathlib import Path

import pytest

from actors.server.web import admin, club_admin, routes
from tests.saved.routes import ROUTES, served
from tests.saved.surface import surface
from tests.saved.test_saved_stores import RELEASES, saved


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_that_was_released_has_gone(release):
    released = set(saved(release, "surface").decode().splitlines())

    assert {"export Table.ask(vet)", "command serve --port", "request join.seat"} <= released
    assert released - set(surface()) == set()


async def test_a_route_is_listed_only_if_the_server_answers_it():
    gone = ("GET /health", "POST /healthz", "GET /admin/bans", "POST /admin/players/WHO/scold")
    lines = await served(Path(__file__), (*gone, *ROUTES))

    assert [route for route in (*gone, *ROUTES) if f"route {route}" not in lines] == list(gone)


@pytest.mark.parametrize("module", [routes, admin, club_admin])
def test_the_list_has_every_word_that_a_route_matches(module):
    nodes = ast.walk(ast.parse(Path(module.__file__).read_text("utf-8")))
    matched = {node.value.value for node in nodes if isinstance(node, ast.MatchValue)}

    assert matched
    assert matched <= {word for route in ROUTES for word in route.replace(" ", "").split("/")}
