"""Every event: who is told of it, and its line in each language."""

from collections.abc import Iterable

from attrs import frozen

from actors.games.ghost.options import Options
from actors.games.ghost.state import State
from actors.games.ghost.views import revealed
from actors.table.managers.vote import Tally
from actors.table.model.audience import EVERYONE
from actors.table.rules.table import Table
from protocol.games.ghost import views as events
from protocol.ids import Seat
from protocol.text import Label, quoted


@frozen
class Log:
    """Emits the events of one table. It reads the state and never changes it."""

    table: Table[Options]
    state: State

    def dealt(self, seat: Seat) -> None:
        state = self.state
        if word := state.word(seat):
            label = Label(f"Your word is “{word}”.", f"你的词是“{word}”。")
        else:
            others = self._names(ghost for ghost in state.team("ghost") if ghost != seat)
            team = Label(f"a ghost, with {others.en}", f"鬼，同伴是 {others.zh}")
            who = team if others.en else Label("the only ghost", "唯一的鬼")
            length = state.word_length
            label = Label(
                f"You are {who.en}. The word's length is {length}.",
                f"你是{who.zh}。好人的词有 {length} 个字。",
            )
        self.table.emit(events.Dealt(), to=seat, label=label)

    def ghosts_confer(self) -> None:
        self._announce(
            events.GhostsConfer(),
            "The ghosts are choosing who speaks first.",
            "鬼正在决定谁第一个发言。",
        )

    def ghosts_voted(self, tally: Tally, again: bool) -> None:
        count = self._count(tally)
        more = Label(" Nobody leads: vote again.", "没有结果，请重新投票。") if again else Label("")
        self.table.emit(
            events.GhostsVoted(_ballots(tally), _abstained(tally), again),
            to=self.state.team("ghost"),
            label=Label(count.en + more.en, count.zh + more.zh),
            erasable=True,
        )

    def first_speaker(self, seat: Seat) -> None:
        name = self.table.names[seat]
        self._announce(events.FirstSpeaker(seat), f"{name} speaks first.", f"{name} 第一个发言。")

    def lap_began(self, lap: int, order: tuple[Seat, ...]) -> None:
        number, name = self.state.round, self.table.names[order[0]]
        which = Label(f", lap {lap} of 2", f"第 {lap} 圈") if number == 1 else Label("")
        self._announce(
            events.LapBegan(number, lap, order),
            f"Round {number}{which.en}: {name} starts.",
            f"第 {number} 轮{which.zh}，从 {name} 开始。",
        )

    def spoke_aloud(self, seat: Seat) -> None:
        name = self.table.names[seat]
        self._announce(events.SpokeAloud(seat), f"{name} has spoken.", f"{name} 说完了。")

    def passed(self, seat: Seat) -> None:
        name = self.table.names[seat]
        self._announce(events.Passed(seat), f"{name} passes.", f"{name} 跳过发言。")

    def voted(self, tally: Tally) -> None:
        count = self._count(tally)
        event = events.Voted(_ballots(tally), _abstained(tally), tally.leaders)
        self._announce(event, count.en, count.zh)

    def pk_began(self, pk: int, tied: tuple[Seat, ...]) -> None:
        names = self._names(tied)
        self._announce(
            events.PkBegan(pk, tied),
            f"{'PK' if pk == 1 else 'Last PK'}: {names.en} are tied, and each speaks once more.",
            f"{names.zh} 平票，进入{'' if pk == 1 else '最后一次'} PK，每人再发言一次。",
        )

    def eliminated(self, seat: Seat) -> None:
        name, side = self.table.names[seat], self.state.side(seat)
        was = Label("a ghost", "鬼") if side == "ghost" else Label("human", "人")
        self._announce(
            events.Eliminated(seat, side),
            f"{name} is out, and was {was.en}.",
            f"{name} 出局，身份是{was.zh}。",
        )

    def nobody_eliminated(self) -> None:
        quiet = self.state.quiet_rounds
        self._announce(
            events.NobodyEliminated(quiet),
            f"Nobody is out. Three such rounds in a row are a draw, and this makes {quiet}.",
            f"无人出局。连续三轮无人出局即为平局，现已连续 {quiet} 轮。",
        )

    def guessed(self, seat: Seat, text: str | None, right: bool) -> None:
        name, event = self.table.names[seat], events.Guessed(seat, right, text)
        if text is None:
            self._announce(event, f"{name} makes no guess.", f"{name} 没有猜词。")
            return
        verdict = Label("right!", "猜对了！") if right else Label("wrong.", "猜错了。")
        self._announce(
            event,
            f"{name} guesses {quoted(text)}: {verdict.en}",
            f"{name} 猜 {quoted(text)}：{verdict.zh}",
        )

    def reveal(self) -> None:
        state = self.state
        civilians, idiots, ghosts = (
            self._names(seat for seat in self.table.seats if state.roles[seat] == role)
            for role in ("civilian", "idiot", "ghost")
        )
        self._announce(
            revealed(state),
            f"Civilians, with “{state.civilian_word}”: {civilians.en}. "
            f"Idiots, with “{state.idiot_word}”: {idiots.en}. Ghosts: {ghosts.en}.",
            f"好人（“{state.civilian_word}”）：{civilians.zh}。"
            f"白痴（“{state.idiot_word}”）：{idiots.zh}。鬼：{ghosts.zh}。",
        )

    def _announce(self, event: object, en: str, zh: str) -> None:
        self.table.emit(event, to=EVERYONE, label=Label(en, zh))

    def _names(self, seats: Iterable[Seat]) -> Label:
        names = [self.table.names[seat] for seat in seats]
        listed = " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
        return Label(listed, "、".join(names))

    def _count(self, tally: Tally) -> Label:
        """Who voted for whom, with the most votes first."""
        backers: dict[Seat, list[Seat]] = {}
        for voter, candidate in _ballots(tally).items():
            backers.setdefault(candidate, []).append(int(voter))
        en, zh = [], []
        for candidate, voters in sorted(backers.items(), key=lambda entry: -len(entry[1])):
            name, who = self.table.names[candidate], self._names(voters)
            en.append(f"{len(voters)} for {name} ({who.en})")
            zh.append(f"{name} {len(voters)} 票（{who.zh}）")
        if abstained := _abstained(tally):
            who = self._names(abstained)
            en.append(f"{who.en} abstained")
            zh.append(f"{who.zh} 弃权")
        return Label(f"Votes: {'; '.join(en)}.", f"投票结果：{'；'.join(zh)}。")


def _ballots(tally: Tally) -> events.Ballots:
    return {str(voter): seat for voter, seat in tally.ballots.items() if seat is not None}


def _abstained(tally: Tally) -> tuple[Seat, ...]:
    return tuple(voter for voter, seat in tally.ballots.items() if seat is None)
