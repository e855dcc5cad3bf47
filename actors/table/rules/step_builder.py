"""The step that the rules are in the middle of, and the budget that it runs on."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from attrs import evolve, frozen

from actors.table.model.audience import Audience
from actors.table.model.checkpoints import SavedClocks, SavedRules, encode_state
from actors.table.model.steps import Asked, Countdown, Event, Mark, make_event
from actors.table.rules.outcome import Outcome
from protocol.codec.json import dumps, trimmed
from protocol.ids import Json, Seat
from protocol.messages.prompts import Item, Pick, Prompt
from protocol.text import Label


@frozen
class Budget:
    """What one step may use, and how long a long step sleeps at each `table.breathe`."""

    calls: int = 500_000
    output_bytes: int = 8 << 20
    rest_seconds: float = 0


class OverBudget(Exception):
    """The rules have run on for too long without asking anyone."""


class PlainView(dict[str, Any]):
    """A view that is passed on as it is, with no encoding and parsing.

    It holds only what parsing JSON could give, and no part of it ever changes, so that the next
    view may share its pieces. Inside a list, an object has its keys in order and no nulls.
    """

    __slots__ = ()


Drawn: TypeAlias = bytes | PlainView


@frozen
class Output:
    """What the rules did in one step.

    Views are JSON. They and `clocks` are here only if they changed. `asked` has every open prompt.
    """

    events: tuple[Event, ...]
    public: Drawn | None
    private: Mapping[Seat, Drawn]
    asked: Mapping[Seat, Asked]
    timer: Countdown | None
    outcome: Outcome | None
    checkpoint: SavedRules | Exception | None
    clocks: Json | None


class StepBuilder:
    """Owns the step that the rules' task is making. Only an `Output` ever leaves it."""

    def __init__(self, seats: range, budget: Budget) -> None:
        self.open: dict[Seat, Asked] = {}
        self.timer: Countdown | None = None
        self.checkpoint: SavedRules | Exception | None = None
        self.clocks: Json | None = None
        self.draw_public: Callable[[], object] | None = None
        self.draw_private: Callable[[Seat], object] | None = None
        self._seats = seats
        self._budget = budget
        self.calls = self._bytes = 0
        self._events: list[Event] = []
        self._last_ids = [0] * len(seats)
        self._last_prompt: Prompt | None = None
        self._sent_public: Drawn = b"{}"
        self._sent_private: list[Drawn] = [b"{}"] * len(seats)

    def spend(self, calls: int = 1) -> None:
        self.calls += calls
        if self.calls > self._budget.calls:
            raise OverBudget(f"over {self._budget.calls} engine calls without asking anyone")

    def emit(
        self, event: object, to: Audience, label: Label | None = None, mark: Mark = ""
    ) -> None:
        self.spend()
        if label is not None and not isinstance(label, Label):
            raise TypeError(f"an event's label must be a Label, not {label!r}")
        made = make_event(event, to, label, mark)
        self._write(len(made.body) + (len(label.en) + len(label.zh) if label else 0))
        self._events.append(made)

    def ask(self, seat: Seat, prompt: Prompt, ms: int | None, on_timer: bool) -> None:
        self.spend()
        if seat not in self._seats:
            raise ValueError(f"there is no seat {seat!r}")
        if prompt.option(prompt.default) is None:
            raise ValueError(f"the {prompt.kind} prompt has no option {prompt.default!r}")
        # A prompt that cannot be encoded must fail now, and not in every frame after the commit.
        held = self.open.get(seat)
        if held and prompt.about:
            dumps(prompt.about)
        if held is None or (held.prompt, held.ms, held.on_timer) != (prompt, ms, on_timer):
            # Rules often put the very same question to one seat after another.
            if prompt is not self._last_prompt or prompt.about:
                try:
                    _encoded(prompt, "a prompt")
                except TypeError as error:
                    raise TypeError(_misplaced(prompt) or str(error)) from None
                self._last_prompt = prompt
            # An id is used up only once it is sent, so that none is ever skipped.
            self.open[seat] = Asked(self._last_ids[seat] + 1, prompt, ms, on_timer)

    def finish(self, *, redraw: bool = True, outcome: Outcome | None = None) -> Output:
        if outcome:
            self.open, self.timer = {}, None
        public = self._changed_public() if redraw else None
        private = self._changed_private() if redraw else {}
        output = Output(
            tuple(self._events),
            public,
            private,
            dict(self.open),
            self.timer,
            outcome,
            self.checkpoint,
            self.clocks,
        )
        self.checkpoint = self.clocks = None
        for seat, asked in self.open.items():
            self._last_ids[seat] = asked.id
        self._events.clear()
        self.calls = self._bytes = 0
        return output

    def save(
        self, state: object, words_drawn: int, talk: object, clocks: SavedClocks | None
    ) -> None:
        timer = self.timer
        self.checkpoint = SavedRules(
            encode_state(state),
            words_drawn,
            encode_state(talk),
            (timer.kind, timer.ms, timer.fires) if timer else None,
            {seat: asked.id for seat, asked in self.open.items()},
            self._last_ids.copy(),
            clocks,
        )

    def restore(self, saved: SavedRules) -> None:
        """Forget what the rules did on their way back to a checkpoint, apart from their prompts."""
        if self.open.keys() != saved.open_prompts.keys():
            then, now = sorted(saved.open_prompts), sorted(self.open)
            raise RuntimeError(f"seats {then} had prompts open at the checkpoint, but {now} do now")
        ids = saved.open_prompts
        self.open = {seat: evolve(self.open[seat], id=ids[seat]) for seat in ids}
        self.timer = Countdown(*saved.timer) if saved.timer else None
        self._last_ids = saved.last_prompts.copy()
        self._events.clear()
        self.calls = self._bytes = 0

    def discard(self) -> None:
        self._events.clear()
        self.draw_public = self.draw_private = None

    def _changed_public(self) -> Drawn | None:
        drawn = self._encode(self.draw_public()) if self.draw_public else b"{}"
        if drawn is self._sent_public or drawn == self._sent_public:
            return None
        self._sent_public = _to_keep(drawn)
        return self._sent_public

    def _changed_private(self) -> dict[Seat, Drawn]:
        changed = {}
        if self.draw_private:
            for seat, sent in enumerate(self._sent_private):
                view = self.draw_private(seat)
                if view is not sent and (drawn := self._encode(view)) != sent:
                    changed[seat] = self._sent_private[seat] = _to_keep(drawn)
        return changed

    def _encode(self, view: object) -> Drawn:
        if isinstance(view, PlainView):
            return view
        drawn = b"{}" if view is None else _encoded(view, "a view")
        if not drawn.startswith(b"{"):
            raise TypeError(f"a view must be a dict or a record with fields, not {view!r}")
        self._write(len(drawn))
        return drawn

    def _write(self, size: int) -> None:
        self._bytes += size
        if self._bytes > self._budget.output_bytes:
            raise OverBudget(f"over {self._budget.output_bytes} bytes of output in one step")


def _misplaced(prompt: Prompt) -> str | None:
    """Names an item of the wrong type, of which the encoder says only that it failed."""
    for option in prompt.options:
        for form in option.inputs:
            for item in form.items if isinstance(form, Pick) else ():
                if not isinstance(item, Item):
                    return (
                        f"the pick {form.name!r} has {item!r} where an Item belongs, such as "
                        "`card.item()`, `grid.item(cell)` or `table.item(seat)`"
                    )
    return None


def _to_keep(drawn: Drawn) -> Drawn:
    return trimmed(drawn) if isinstance(drawn, bytes) else drawn


def _encoded(value: object, what: str) -> bytes:
    try:
        return dumps(value, sort=True)
    except TypeError as error:
        raise TypeError(f"{what} cannot be sent: {error}") from None
