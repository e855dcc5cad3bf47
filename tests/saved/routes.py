"""The HTTP routes and the metrics, as a running server answers them."""

from prometheus_client.parser import text_string_to_metric_families

from tests.support.games import game_of
from tests.support.house import ADMIN, open_house

_PLAYER_ACTIONS = ("reset", "sign-out", "erase", "ban", "unban", "mute", "unmute")
_LISTS = ("status", "results", "results.csv", "webhook", "players", "sanctions", "reports")
ROUTES = (
    "GET /",
    "GET /static/index.html",
    "GET /qr/TABLE.svg",
    "GET /games/toy.js",
    "GET /replay/TABLE",
    "GET /export",
    "GET /healthz",
    "GET /metrics",
    *(f"GET /admin/{name}" for name in (*_LISTS, "actions", "players/WHO/export")),
    *(f"POST /admin/tables/TABLE/{action}" for action in ("close", "release", "kick")),
    *(f"POST /admin/players/WHO/{action}" for action in _PLAYER_ACTIONS),
    *(f"POST /admin/addresses/IP/{action}" for action in ("ban", "unban")),
    *(f"POST /admin/{path}" for path in ("players", "reports/1/close", "ratings/rebuild", "drain")),
)


async def served(web_module, routes=ROUTES):
    """A route may refuse a made-up table or player. It is missing only if nothing matches it."""
    lines, toy = [], game_of(None, web_module=web_module)
    async with open_house(toy, "ghost", "skirmish", "sanguosha", "freecell") as house:
        tools = [f"POST /games/{id}/{tool}" for id in house.games for tool in house.games[id].tools]
        scraped = (await house.http("/metrics"))[1].decode()
        nothing = (await house.http("/nowhere"))[:2]
        for route in (*tools, *routes):
            method, path = route.split()
            if (await house.http(path, method, ADMIN))[:2] != nothing:
                lines.append(f"route {route}")
    metrics = (family.name for family in text_string_to_metric_families(scraped))
    return lines + [f"metric {name}" for name in metrics if name.startswith("teahouse")]
