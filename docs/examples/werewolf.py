"""Werewolf for nine: three wolves against a seer, a witch, a hunter and three villagers."""

from collections.abc import Callable
from typing import Annotated, TypedDict

from teahouse import About, Dice, Game, GameOver, Label, Option, Outcome, Prompt, Seat, Table

WOLF, VILLAGER = Label("Werewolf", "狼人"), Label("Villager", "村民")
SEER, WITCH, HUNTER = Label("Seer", "预言家"), Label("Witch", "女巫"), Label("Hunter", "猎人")
CURE, POISON = Label("Cure", "解药"), Label("Poison", "毒药")
NOBODY, PACK, GOOD = Label("nobody", "无人"), Label("wolves", "狼人"), Label("village", "好人")
PASS = Option("pass", Label("Pass", "放弃"))
RUN = Option("run", Label("Run", "上警"))
EXPLODE = Option("explode", Label("Self-destruct", "自爆"))


class Public(TypedDict):
    phase: Annotated[Label, About(Label("Now", "现在"))]
    speaker: Annotated[Seat | None, About(Label("Speaking", "发言中"), draw="turn")]
    sheriff: Annotated[Seat | None, About(Label("Sheriff", "警长"), draw="badge")]
    dead: Annotated[list[Seat], About(Label("Dead", "出局"), draw="out")]


class Private(TypedDict):
    role: Annotated[Label, About(Label("Role", "身份"))]
    potions: Annotated[list[Label] | None, About(Label("Potions", "药水"))]
    known: Annotated[dict[Seat, Label], About(Label("Known", "已知"), draw="by_seat")]
    talk: Annotated[bool, About(Label("Tell the pack…", "对狼队友说…"), draw="talk")]


class Village:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.roles = table.random.shuffled([WOLF] * 3 + [VILLAGER] * 3 + [SEER, WITCH, HUNTER])
        self.phase, self.sheriff, self.is_over = Label(""), None, False
        self.dead, self.seen, self.potions = [], [], [CURE, POISON]

    def living(self, *roles: Label) -> list[Seat]:
        alive = [seat for seat in self.table.seats if seat not in self.dead]
        return [seat for seat in alive if not roles or self.roles[seat] in roles]

    def known(self, viewer: Seat | None) -> dict[Seat, Label]:
        role = None if viewer is None else self.roles[viewer]
        if role == SEER and not self.is_over:
            return {s: WOLF if self.roles[s] == WOLF else Label("Good", "好人") for s in self.seen}
        return {s: it for s, it in enumerate(self.roles) if self.is_over or it == role == WOLF}

    def public(self) -> Public:
        speaker = self.table.talk.speaker
        return Public(phase=self.phase, speaker=speaker, sheriff=self.sheriff, dead=self.dead)

    def private(self, seat: Seat) -> Private:
        role, talk = self.roles[seat], self.table.talk.is_open_to(seat)
        potions = self.potions if role == WITCH else None
        return Private(role=role, potions=potions, known=self.known(seat), talk=talk)

    def vary(self, viewer: Seat | None, dice: Dice) -> Callable[[], bool]:
        """For `teahouse check`: swap two roles, which stay hidden until the viewer learns one."""
        a, b = dice.sample([s for s in self.living() if s not in (viewer, *self.known(viewer))], 2)
        self.roles[a], self.roles[b] = self.roles[b], self.roles[a]
        return lambda: self.known(viewer).keys().isdisjoint((a, b))

    def aim(self, id: str, label: Label) -> Option:
        return Option(id, label, [self.table.pick_seat("target", self.living())])

    async def play(self) -> Outcome:
        table = self.table
        table.secrets(self.vary)
        table.show(self.public, self.private)
        for number in range(1, 11):
            self.phase = Label(f"Night {number}", f"第 {number} 夜")
            table.announce("night", Label("Night falls. Close your eyes.", "天黑请闭眼。"))
            bitten, poisoned = await self.night()
            self.phase = Label(f"Day {number}", f"第 {number} 天")
            if number == 1:
                await self.elect()
            died = sorted({bitten, poisoned} - {None})
            await self.kill(died, Label("Killed in the night", "昨夜出局"), number == 1, poisoned)
            async with table.interruptible(dict.fromkeys(self.living(WOLF), EXPLODE)) as blast:
                banished = await self.debate()
            if blast.answer:
                await self.kill([blast.answer.seat], Label("A wolf self-destructs", "狼人自爆"))
            else:
                await self.kill(banished, Label("Voted out", "放逐出局"))
        return Outcome([], "draw", Label("Ten days pass: a draw.", "十天已过，平局。"))

    async def night(self) -> tuple[Seat | None, Seat | None]:
        """Returns whom the wolves killed, and whom the witch did."""
        table, wolves = self.table, self.living(WOLF)
        hunt = table.votes.ballot(self.living(), Label("Whom does the pack kill?", "今晚杀谁？"))
        look = [self.aim("look", Label("Look", "查验")), PASS]
        gaze = Prompt("look", Label("Whose side will you see?", "今晚查验谁？"), look)
        await table.talk.open(wolves, to=wolves)
        prompts = dict.fromkeys(wolves, hunt) | dict.fromkeys(self.living(SEER), gaze)
        answers = await table.ask_secretly(prompts, 25)
        await table.talk.close()
        self.seen += [int(it.pick("target")) for it in answers.values() if it.option == "look"]
        tally = await table.votes.tally(answers[wolf] for wolf in wolves)
        table.announce("hunted", table.votes.describe(tally), to=wolves)
        bitten = table.random.choice(tally.leaders or [None])

        brews, news = [], Label("Will you use a potion?", "要用药吗？")
        if CURE in self.potions and bitten is not None:
            name, brews = table.names[bitten], [Option("cure", CURE)]
            news = Label(f"{name} was bitten. {news.en}", f"{name} 被杀了。{news.zh}")
        brews += [self.aim("poison", POISON)] if POISON in self.potions else []
        brew = Prompt("brew", news, [*brews, PASS])
        for it in (await table.ask_secretly(dict.fromkeys(self.living(WITCH), brew), 15)).values():
            if it.option != "pass":
                self.potions.remove(CURE if it.option == "cure" else POISON)
                return (None, None) if it.option == "cure" else (bitten, int(it.pick("target")))
        return bitten, None

    async def elect(self) -> None:
        table = self.table
        ask = Prompt("run", Label("Run for sheriff?", "要竞选警长吗？"), [RUN, PASS], seconds=20)
        answers = await table.ask_all(dict.fromkeys(table.seats, ask))
        running = [seat for seat in table.seats if answers[seat].option == "run"]
        who = table.named(running) if running else NOBODY
        table.announce("ran", Label(f"Running for sheriff: {who}.", f"上警：{who.zh}。"))
        await table.talk.lap(running, Label("Why should you be sheriff?", "请发表竞选演说。"))
        voters = [seat for seat in table.seats if seat not in running]
        if len(running) > 1 and voters:
            running = await self.vote(voters, running, Label("Who is sheriff?", "选谁当警长？"))
        self.appoint(running[0] if len(running) == 1 else None)

    def appoint(self, seat: Seat | None) -> None:
        self.sheriff = seat
        who = NOBODY if seat is None else self.table.named([seat])
        self.table.announce("sheriff", Label(f"Sheriff: {who}.", f"警长：{who.zh}。"))

    async def vote(self, voters: list[Seat], among: list[Seat], label: Label) -> list[Seat]:
        weights = {} if self.sheriff is None else {self.sheriff: 1.5}
        tally = await self.table.votes.hold(voters, among, label, weights=weights)
        self.table.announce("voted", self.table.votes.describe(tally), ballots=tally.ballots)
        return list(tally.leaders)

    async def debate(self) -> list[Seat]:
        """Everyone speaks, the sheriff last, and votes. Those who tie speak again, once."""
        first = 0 if self.sheriff is None else self.sheriff + 1
        accused = [seat for seat in self.table.seats_from(first) if seat not in self.dead]
        for _ in range(2):
            await self.table.talk.lap(accused, Label("Who is a wolf, and why?", "请发言。"))
            accused = await self.vote(self.living(), accused, Label("Who must go?", "放逐谁？"))
            if len(accused) < 2:
                return accused
        return []

    async def kill(self, seats: list[Seat], how: Label, words=True, poisoned=None) -> None:
        table = self.table
        self.dead += seats
        who = table.named(seats) if seats else NOBODY
        table.announce("died", Label(f"{how}: {who}.", f"{how.zh}：{who.zh}。"), seats=seats)
        self.end_if_won()
        await table.talk.lap(seats if words else [], Label("Your last words?", "请留遗言。"))
        if self.sheriff in seats:
            heirs = [self.aim("appoint", Label("Hand it over", "移交")), PASS]
            ask = Prompt("badge", Label("Who gets the badge?", "警徽给谁？"), heirs, seconds=20)
            answer = await table.ask(self.sheriff, ask)
            self.appoint(int(answer.pick("target")) if answer.option == "appoint" else None)
        shots = [self.aim("shoot", Label("Shoot", "开枪")), PASS]
        ask = Prompt("shoot", Label("Whom do you take with you?", "要带走谁？"), shots)
        hunters = {s: ask for s in seats if self.roles[s] == HUNTER and s != poisoned}
        for it in (await table.ask_secretly(hunters, 10, kind="shot") if seats else {}).values():
            if it.option == "shoot":
                await self.kill([int(it.pick("target"))], Label("Shot", "猎人开枪带走"))

    def end_if_won(self) -> None:
        sides = {s: PACK if role == WOLF else GOOD for s, role in enumerate(self.roles)}
        if not self.living(WOLF):
            side, label = GOOD, Label("The wolves are dead.", "狼人全部出局，好人获胜。")
        elif not (self.living(VILLAGER) and self.living(SEER, WITCH, HUNTER)):
            side, label = PACK, Label("The wolves have the village.", "狼人屠边获胜。")
        else:
            return
        self.is_over = True
        raise GameOver(Outcome([s for s in sides if sides[s] == side], side.en, label, sides=sides))


GAME = Game(
    id="werewolf",
    name=Label("Werewolf", "狼人杀"),
    summary=Label("Find the wolves before they eat the village.", "天黑请闭眼，找出藏着的狼人。"),
    how_to_play=Label(
        "Each night the wolves kill, the seer learns one player's side, and the witch may cure or "
        "poison. Each day you vote someone out; the sheriff's vote counts 1.5. A dying hunter may "
        "shoot, unless poisoned. Wolves win by killing all three villagers, or the other three.",
        "每晚狼人杀人，预言家查验一人，女巫可用解药或毒药。白天投票放逐一人，警长算 1.5 票。"
        "猎人出局时可开枪，被毒则不能。狼人杀光村民或神职即获胜，狼人全部出局则好人获胜。",
    ),
    seats=range(9, 10),
    rules=lambda table: Village(table).play(),
    public_view=Public,
    private_view=Private,
)
