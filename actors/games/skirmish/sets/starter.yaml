cards:
  - id: quill_newt
    name: {en: Quill Newt, zh: 羽笔蝾螈}
    type: creature
    subtypes: beast
    cost: 2
    power: 1
    toughness: 1
    effects:
      - when: draw
        with: {player: you}
        do: {counter: +1/+1}

  - {id: mud_ox, name: {en: Mud Ox, zh: 泥牛}, type: creature, subtypes: beast, cost: 3, power: 2, toughness: 4}

  - id: burr_hog
    name: {en: Burr Hog, zh: 刺果猪}
    type: creature
    subtypes: beast
    cost: 4
    power: 2
    toughness: 4
    effects:
      - when: damage
        with: {target: self}
        do: {counter: +1/+1}

  - id: dusk_swift
    name: {en: Dusk Swift, zh: 暮色雨燕}
    type: creature
    subtypes: bird
    cost: 2
    power: 1
    toughness: 1
    keywords: [flying, swift]

  - id: gate_leech
    name: {en: Gate Leech, zh: 守门水蛭}
    type: creature
    cost: 3
    power: 2
    toughness: 2
    keywords: [watchful, draining]

  - id: dawn_kettle
    name: {en: Dawn Kettle, zh: 晨光茶壶}
    type: relic
    cost: 4
    effects:
      - when: upkeep.start
        with: {player: you}
        do: {draw: 1}

  - id: tin_rooster
    name: {en: Tin Rooster, zh: 铁皮公鸡}
    type: relic
    cost: 1
    effects:
      - when: upkeep.start
        with: {player: you}
        do: {change: life, by: 1}

  - id: spyglass_errand
    name: {en: Spyglass Errand, zh: 远镜探路}
    type: spell
    cost: 1
    play:
      do:
        - {move: {cards: library, top: 4}, to: viewing}
        - {move: {cards: viewing, choose: 1}, to: hand}
        - {move: you.viewing, to: library, at: bottom}

  - id: ember_sling
    name: {en: Ember Sling, zh: 余烬弹弓}
    type: relic
    cost: 2
    effects:
      - activate: main
        pay: {mana: 2}
        limit: 1
        targets:
          - {among: [enemies, {cards: field, of: enemies, with: {type: creature}}], choose: 1}
        do: {damage: 1, to: target}

  - id: high_meadow
    name: {en: High Meadow, zh: 高山草甸}
    type: terrain
    cost: 2
    effects:
      - modify: power
        of: {cards: field, with: {subtype: beast}}
        add: 1

decks:
  - id: sampler
    name: {en: Sampler, zh: 入门}
    cards:
      quill_newt: 3
      mud_ox: 3
      burr_hog: 3
      dusk_swift: 3
      gate_leech: 3
      dawn_kettle: 3
      tin_rooster: 3
      spyglass_errand: 3
      ember_sling: 3
      high_meadow: 3
