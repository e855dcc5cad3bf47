"""Words for the trace, in which a designer follows what the engine did."""

from collections.abc import Mapping

from actors.cards.language.terms import Labels, Terms
from actors.cards.mechanics.trace import Entry
from actors.cards.wording.phrasebook import term
from actors.cards.wording.words import NOTHING, capital, fill, joined
from protocol.text import Label

_LINES: Mapping[tuple[str, str], tuple[str, str]] = {
    ("timing", "raised"): ("Timing {name}{aside}", "时机 {name}{aside}"),
    ("timing", "completed"): ("Timing {name} is over", "时机 {name} 结束"),
    ("placeholder", "raised"): ("The {name} step begins", "{name} 步骤开始"),
    ("placeholder", "completed"): ("The {name} step is over", "{name} 步骤结束"),
    ("effect", "queued"): ("{name} is set off, and waits its turn", "{name}被触发，等待结算"),
    ("effect", "in-progress"): ("{name} begins", "{name}开始结算"),
    ("effect", "completed"): ("{name} is done", "{name}结算完毕"),
    ("effect", "unrun"): ("{name} is dropped without running", "{name}未结算即被取消"),
    ("search", "looking"): ("{name} looks for its targets", "{name}寻找目标"),
    ("search", "found"): ("{name} has its targets{aside}", "{name}找到了目标{aside}"),
    ("search", "failed"): (
        "{name} has too few targets, so it does nothing",
        "{name}的目标不足，因此无效",
    ),
    ("ask", "asked"): ("{name} is asked", "询问{name}"),
    ("ask", "answered"): ("{name} answers{aside}", "{name}作答{aside}"),
    ("register", "added"): ("An effect of {name} comes into force", "{name}的一个效果开始生效"),
    ("shuffle", "shuffled"): ("{name} is shuffled", "{name}已洗牌"),
    ("reveal", "revealed"): ("{name} is revealed", "展示{name}"),
}
_OBSTACLES: Labels = {
    "with": Label("the event does not match its `with`", "事件不符合其 with"),
    "if": Label("its `if` is false", "其 if 不成立"),
    "limit": Label("it has reached its `limit` this turn", "本回合已达其 limit"),
    "in": Label("it is not in a zone that it works from", "它不在生效的区域中"),
    "once": Label("the event is cancelled, or it has had its turn", "事件已取消，或它已生效过"),
}


def is_noise(entry: Entry) -> bool:
    """Whether the line can be left out, because the next one always implies it."""
    if entry.what == "timing":
        return entry.state == "completed" and entry.name.en.startswith("before.")
    return (entry.what, entry.state) in (("effect", "new"), ("search", "unstarted"))


def trace_line(entry: Entry, terms: Terms) -> Label:
    name, state, about = entry.name, entry.state, joined(entry.about, ", ", "、")
    match entry.what:
        case "missed":
            words = (name, about, term(_OBSTACLES, state))
            return fill("{} does not fire on {}: {}", "{}未因 {} 触发：{}", *words)
        case "move":
            origin, _, to = state.partition("-to-")
            zones = {**terms.names["zones"], "nowhere": Label("nowhere", "无")}
            route = term(zones, origin), term(zones, to)
            return capital(fill("{}: {} → {}", "{}：{} → {}", name, *route))
        case "phase":
            return fill("{}'s {} runs", "{}的{}进行中", about, term(terms.names["phases"], name.en))
        case "damage":
            return fill("{} takes {} damage", "{}受到{}点伤害", name, Label(state))
        case "change":
            number, _, now = state.rpartition(" ")
            what = term(terms.names["numbers"], number)
            return fill("{}'s {} is now {}", "{}的{}变为{}", name, what, Label(now))
        case "counter":
            return fill("{2}: {0} × {1}", "{2}：{1} {0}", Label(state), name, about)
        case "timing":
            about = joined([_timing_name(name.en, terms), about], ": ", "：")
    en, zh = _LINES[entry.what, state]
    return fill(en, zh, name=name, aside=fill(" ({})", "（{}）", about) if about.en else NOTHING)


def _timing_name(code: str, terms: Terms) -> Label:
    before = code.removeprefix("before.")
    if before != code and before in terms.befores:
        return fill("before {}", "{}之前", terms.befores[before].name)
    return terms.timings[code].name if code in terms.timings else term({}, code)
