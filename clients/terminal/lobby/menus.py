"""The lobby: from choosing a game to sitting at a table, and back."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from time import strftime

from attrs import Factory, frozen

from clients.sdk import Client, Refused
from clients.sdk.urls import table_id
from clients.terminal.lobby.identity import Identity, Visit
from clients.terminal.lobby.new_table import against_bots, new_table
from clients.terminal.table.drawing import draw_waiting
from clients.terminal.table.table_session import TableSession, rules_of
from clients.terminal.ui.questions import Back, ask_text, choose
from clients.terminal.ui.screen import Screen
from clients.terminal.ui.text import plain, sentence
from protocol.errors import Code
from protocol.ids import Json, TableId
from protocol.messages.replies import GameInfo, Listing
from protocol.text import Label

_BACK = Label("Back", "返回")
_GAME_MENU = {
    "bots": Label("Play against bots", "和机器人玩"),
    "match": Label("Quick match", "快速匹配"),
    "create": Label("Create a table for friends", "创建牌桌，邀请朋友"),
    "list": Label("Join or watch a table", "加入或旁观牌桌"),
    "rules": Label("How to play", "玩法说明"),
    "back": _BACK,
}
_MOST_LISTED = 12
_TOO_LATE = Label(
    "The game began before you came, so you are watching.", "你来之前游戏已经开始，只能旁观。"
)


@frozen
class PlayFlags:
    """What the command line asked for."""

    game: str | None = None
    table: str | None = None
    watch: bool = False
    bots: bool = False
    seats: int | None = None
    options: Json = Factory(dict)


class Lobby:
    """Owns the menus outside a table, and the list of the person's unfinished games."""

    def __init__(
        self, screen: Screen, client: Client, identity: Identity, pages_url: str, flags: PlayFlags
    ) -> None:
        self._screen = screen
        self._client = client
        self._invite_url = client.welcome.invite_url or pages_url
        self._flags = flags
        self._identity = identity
        visits = identity.visits()
        self._mine: dict[str, Visit | None] = {t: visits.get(t) for t in client.welcome.tables}
        """The unfinished tables at which this person has a seat."""

    async def run(self) -> None:
        """Until the person quits. A refusal of what the command line asked for is raised."""
        flags, client = self._flags, self._client
        if flags.table:
            with suppress(Back):
                if flags.watch or await self._approves(flags.table):
                    await self._enter(flags.table, watch=flags.watch)
        elif flags.game:
            game = await client.describe(flags.game)
            if flags.bots:
                settings = against_bots(game, flags.seats)
                await self._enter(await client.create(game.id, options=flags.options, **settings))
            await self._game_menu(game)
        await self._front_menu()

    async def _front_menu(self) -> None:
        welcome = self._client.welcome
        served = {each: await self._client.describe(each) for each in welcome.games}
        games = [game for game in served.values() if game.id not in welcome.unlisted]
        while True:
            entries = {
                f"table {table}": _return_to(table, visit, served)
                for table, visit in self._mine.items()
            }
            entries |= {f"game {game.id}": _title(game) for game in games}
            entries["code"] = Label("Join with a table's id or link", "凭桌号或链接加入")
            entries["quit"] = Label("Quit", "退出")
            try:
                choice = await choose(self._screen, Label("Teahouse", "茶馆"), entries)
                match choice.split(" ", 1):
                    case ["table", table]:
                        await self._enter(table)
                    case ["game", chosen]:
                        await self._game_menu(served[chosen])
                    case ["code"]:
                        text = await ask_text(self._screen, entries["code"])
                        if text and await self._approves(text):
                            await self._enter(text)
                    case _:
                        return
            except Back:
                pass
            except Refused as refusal:
                self._screen.log_fault(sentence(refusal))

    async def _game_menu(self, game: GameInfo) -> None:
        entries = dict(_GAME_MENU)
        if game.seats.default == 1:
            entries["bots"] = Label("Play alone, or against bots", "自己玩，或和机器人比赛")
        with suppress(Back):
            while (choice := await choose(self._screen, game.name, entries)) != "back":
                try:
                    with suppress(Back):
                        await self._act(game, choice)
                except Refused as refusal:
                    self._screen.log_fault(sentence(refusal))

    async def _act(self, game: GameInfo, choice: str) -> None:
        screen, client, flags = self._screen, self._client, self._flags
        if choice == "rules":
            screen.log(rules_of(game))
        elif choice == "match":
            await client.match(game.id)
            await self._sit()
        elif choice == "list":
            await self._pick_table(game)
        else:
            given = (flags.seats, flags.options) if game.id == flags.game else (None, {})
            await self._enter(await new_table(screen, client, game, *given, alone=choice == "bots"))

    async def _pick_table(self, game: GameInfo) -> None:
        choice = "again"
        while choice == "again":
            listings = [t for t in await self._client.list(game.id) if t.status != "finished"]
            listings.sort(key=lambda listing: listing.status != "waiting")
            tables = {str(listing.table): listing for listing in listings[:_MOST_LISTED]}
            title = Label("Tables", "牌桌") if tables else Label("No tables yet.", "还没有牌桌。")
            entries = {table: _describe(listing) for table, listing in tables.items()}
            entries |= {"again": Label("Look again", "刷新"), "back": _BACK}
            choice = await choose(self._screen, title, entries)
        if choice != "back" and await self._approves(choice):
            await self._enter(choice)

    async def _approves(self, address: str) -> bool:
        """Show a stranger's table that has settings of its own, and ask whether to sit there."""
        screen, client, table = self._screen, self._client, table_id(address)
        # A line from a pipe was written in advance, and does not expect the question.
        if table in self._mine or not screen.live:
            return True
        await client.watch(table)
        shown = client.view.public["table"]
        if not shown.get("settings"):
            return True
        screen.log(plain((await client.describe(shown["game"])).name, "bold"))
        screen.log(draw_waiting(client.view, screen.language))
        entries = {"sit": Label("Take a seat", "入座"), "back": _BACK}
        return await choose(screen, Label("Join this table?", "加入这张牌桌？"), entries) == "sit"

    async def _enter(self, address: str, *, watch: bool = False) -> None:
        """Take a seat, or watch if there is none. `address` is a table's id or its invitation."""
        await self._arrive(table_id(address), watch=watch)
        await self._sit()

    async def _arrive(self, table: TableId, *, watch: bool = False) -> None:
        try:
            await (self._client.watch if watch else self._client.join)(table)
        except Refused as refusal:
            self._mine.pop(table, None)
            if refusal.code != Code.SEAT_TAKEN:
                raise
            await self._client.watch(table)
            self._screen.log_fault(_TOO_LATE.read(self._screen.language))

    async def _sit(self) -> None:
        client = self._client
        while table := client.table:
            game = await client.describe(client.view.public["table"]["game"])
            link = f"{self._invite_url}/#/table/{table}"
            self._note_visit(table, game)
            try:
                rematch = await TableSession(self._screen, client, game, link).run()
            finally:
                self._note_visit(table, game)
            if not rematch:
                return
            await self._arrive(await client.rematch())

    def _note_visit(self, table: str, game: GameInfo) -> None:
        view = self._client.view
        if self._client.table and view.seat is not None and not view.ended:
            seats = sorted(map(int, view.public["table"]["players"]))
            others = tuple(view.name(seat) for seat in seats if seat != view.seat)
            self._mine[table] = Visit(game.id, strftime("%Y-%m-%d %H:%M"), others)
        else:
            self._mine.pop(table, None)
        self._identity.keep_visits({each: visit for each, visit in self._mine.items() if visit})


def _title(game: GameInfo) -> Label:
    return Label(f"{game.name.en} – {game.summary.en}") if game.summary else game.name


def _return_to(table: str, visit: Visit | None, games: Mapping[str, GameInfo]) -> Label:
    if visit is None or visit.game not in games:
        return Label(f"Return to your game at table {table[:8]}", f"回到你的牌局：{table[:8]}")
    parts = games[visit.game].name.en, visit.when, _brief(visit.others, 24)
    what = " · ".join(filter(None, parts))
    return Label(f"Return to {what}", f"回到{what}")


def _brief(names: Iterable[str], room: int) -> str:
    text = ", ".join(names)
    return f"{text[: room - 1]}…" if len(text) > room else text


def _describe(listing: Listing) -> Label:
    names = _brief(listing.names, 45)
    taken = f"{listing.seats - listing.free}/{listing.seats}"
    if listing.status == "waiting":
        return Label(f"Join   {taken}  {names}", f"加入  {taken}  {names}")
    return Label(f"Watch  {taken}  {names}", f"旁观  {taken}  {names}")
