# What every table has: the keywords, the common counters and the special rules.

keywords:
  - id: swift
    name: {en: Swift, zh: 迅捷}
    effects:
      - {modify: settled, set: true}
  - id: flying
    name: {en: Flying, zh: 飞行}
    effects:
      - modify: blockable
        if: {not: {matches: event.by, with: {keywords: flying}}}
        set: false
  - id: watchful
    name: {en: Watchful, zh: 警戒}
    effects:
      - {modify: tires, set: false}
  - id: draining
    name: {en: Draining, zh: 汲取}
    effects:
      - when: damage
        with: {source: self}
        do: {change: life, by: event.amount}

counters:
  - id: +1/+1
    name: +1/+1
    effects:
      - {modify: power, add: counter.amount}
      - {modify: toughness, add: counter.amount}

rules:
  # Always in force.
  - id: hand_limit
    name: {en: Hand limit, zh: 手牌上限}
    effects:
      - when: dusk.start
        if: you.hand.excess
        targets:
          - cards: hand
            choose: you.hand.excess
            label: {en: Discard down to your hand limit, zh: 弃牌至手牌上限}
        do: {discard: target}

  - id: summoners_draw
    name: {en: Summoner's Draw, zh: 召唤抽牌}
    effects:
      - {when: summon, do: {draw: 1}}
  - id: head_start
    name: {en: Head Start, zh: 先声夺人}
    effects:
      - when: enter
        with: {card.type: creature}
        do: {counter: +1/+1, to: event.card}
  - id: sudden_death
    name: {en: Sudden Death, zh: 步步紧逼}
    effects:
      - {when: upkeep.start, do: {change: life, by: -1}}
