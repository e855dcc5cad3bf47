"""The rules, from the deal to the end."""

from collections.abc import Callable
from functools import partial

from attrs import evolve, frozen

from actors.games.ghost import prompts
from actors.games.ghost.conference import choose_first_speaker
from actors.games.ghost.log import Log
from actors.games.ghost.options import Options
from actors.games.ghost.secrecy import vary_secrets
from actors.games.ghost.state import State
from actors.games.ghost.views import private_view, public_view
from actors.table.managers.vote import Tally
from actors.table.rules.moves import Answered
from actors.table.rules.outcome import Outcome
from actors.table.rules.table import Table
from protocol.games.ghost.views import Phase
from protocol.games.ghost.words import gives_away, is_chinese
from protocol.ids import Seat
from protocol.messages.prompts import Prompt
from protocol.text import Label

MAX_PKS = 2
QUIET_ROUNDS_TO_DRAW = 3

_GUESSED = Label("The ghosts win: they guessed the word.", "鬼猜中了词，鬼获胜。")
_CAUGHT = Label("The humans win: every ghost is caught.", "鬼全部被捉，人类获胜。")
_OUTNUMBERED = Label("The ghosts win: they are as many as the humans.", "鬼不少于人，鬼获胜。")
_DRAW = Label("A draw: three rounds with nobody out.", "连续三轮无人出局，平局。")


async def rules(table: Table[Options]) -> Outcome:
    assert table.options.pairs, "the pair is drawn when the table is created"
    state = State.deal(table.options.pairs[0], len(table.seats), table.random, table.version)
    table.secrets(partial(vary_secrets, state))
    table.show(partial(public_view, state, table.options), partial(private_view, state))
    log = Log(table, state)
    # In a room, a neighbour could read the log. The private view is enough.
    for seat in () if table.options.in_person else table.seats:
        log.dealt(seat)

    starter = await choose_first_speaker(table, log, state.team("ghost"))
    outcome = await _Rounds(table, state, log).play(starter)

    state.phase, state.order = "over", None
    log.reveal()
    return evolve(outcome, sides={seat: state.side(seat) for seat in table.seats})


@frozen
class _Rounds:
    """Plays rounds of clues and votes, until a side wins or the game is drawn."""

    table: Table[Options]
    state: State
    log: Log

    async def play(self, starter: Seat) -> Outcome:
        state = self.state
        while state.quiet_rounds < QUIET_ROUNDS_TO_DRAW:
            state.phase = "speaking"
            state.round += 1
            self.table.secrets(partial(vary_secrets, state))
            state.order = order = self._living_from(starter)
            await self._laps(order)
            loser = await self._elimination_vote(order)
            if loser is None:
                state.quiet_rounds += 1
                self.log.nobody_eliminated()
            elif outcome := await self._eliminate(loser):
                return outcome
            starter = (order[0] if loser is None else loser) + 1
        return Outcome((), "draw", _DRAW)

    async def _laps(self, order: tuple[Seat, ...]) -> None:
        state = self.state
        for lap in (1, 2) if state.round == 1 else (1,):
            state.lap = lap
            self.log.lap_began(lap, order)
            if (state.round, lap) == (1, 1):
                await self._speak(order, self._first_clue)
            else:
                await self._speak(order, self._for_all(prompts.ARGUE))
        state.lap = None

    async def _elimination_vote(self, order: tuple[Seat, ...]) -> Seat | None:
        state, living = self.state, self.state.living
        tally = await self._vote(living, living, prompts.WHO_IS_A_GHOST)
        for pk in range(1, MAX_PKS + 1):
            voters = [seat for seat in living if seat not in tally.leaders]
            if len(tally.leaders) < 2 or not voters:
                break
            tied = tuple(seat for seat in order if seat in tally.leaders)
            state.pk, state.tied = pk, tied
            self.log.pk_began(pk, tied)
            await self._speak(tied, self._for_all(prompts.DEFEND))
            tally = await self._vote(voters, sorted(tied), prompts.WHICH_IS_A_GHOST)
        state.pk = state.tied = None
        return tally.winner

    async def _eliminate(self, seat: Seat) -> Outcome | None:
        state = self.state
        state.out.append(seat)
        state.quiet_rounds = 0
        self.log.eliminated(seat)
        if state.side(seat) == "ghost" and await self._guesses_right(seat):
            return Outcome(state.team("ghost"), "word_guessed", _GUESSED)
        ghosts = sum(state.side(living) == "ghost" for living in state.living)
        if ghosts == 0:
            return Outcome(state.team("human"), "ghosts_caught", _CAUGHT)
        if ghosts >= len(state.living) - ghosts:
            return Outcome(state.team("ghost"), "humans_outnumbered", _OUTNUMBERED)
        last_words = prompts.last_words(self.table.options.in_person)
        await self._speak((seat,), lambda _: last_words, "last_words")
        return None

    async def _guesses_right(self, ghost: Seat) -> bool:
        state = self.state
        state.phase, state.speaker = "guess", ghost
        answer = await self.table.ask(ghost, prompts.GUESS)
        state.speaker = None
        guess = answer.text("text") if answer.option == "guess" else None
        right = guess is not None and state.is_right(guess)
        self.log.guessed(ghost, guess, right)
        return right

    async def _speak(
        self,
        order: tuple[Seat, ...],
        prompt_for: Callable[[Seat], Prompt],
        phase: Phase = "speaking",
    ) -> None:
        state, talk = self.state, self.table.talk
        state.phase = phase
        await talk.begin_lap(order)
        while (speaker := talk.speaker) is not None:
            state.speaker = speaker
            answer = await self.table.ask(speaker, prompt_for(speaker), vet=self._vet_line)
            if answer.timed_out or answer.option == "pass":
                self.log.passed(speaker)
            elif answer.option == "done":
                self.log.spoke_aloud(speaker)
            await talk.end_turn(answer.text("text") if answer.option == "speak" else None)
        state.speaker = None

    def _first_clue(self, speaker: Seat) -> Prompt:
        # In a room, a neighbour could read the prompt, so everyone gets the same one.
        if self.table.options.in_person:
            return prompts.turn(prompts.DESCRIBE_OR_BLUFF, in_person=True)
        has_word = self.state.word(speaker) is not None
        return prompts.turn(prompts.DESCRIBE if has_word else prompts.BLUFF, in_person=False)

    def _for_all(self, label: Label) -> Callable[[Seat], Prompt]:
        prompt = prompts.turn(label, self.table.options.in_person)
        return lambda _: prompt

    def _vet_line(self, answer: Answered) -> Label | None:
        # Check only the speaker's own word, since refusing any other word would reveal it.
        word = self.state.word(answer.seat)
        if answer.option != "speak" or word is None or not gives_away(answer.text("text"), word):
            return None
        if is_chinese(word):
            return Label(
                "inputs.text: you may not use any character of your own word.",
                "inputs.text：不能说出你的词里的任何一个字。",
            )
        return Label("inputs.text: you may not say your own word.", "inputs.text：不能说出你的词。")

    async def _vote(self, voters: list[Seat], candidates: list[Seat], label: Label) -> Tally:
        self.state.phase = "vote"
        tally = await self.table.votes.hold(voters, candidates, label, seconds=45)
        self.log.voted(tally)
        return tally

    def _living_from(self, first: Seat) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.table.seats_from(first) if seat not in self.state.out)
