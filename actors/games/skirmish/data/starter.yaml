# The cards that Skirmish ships with, deck by deck. No card has any code of its own.

subtypes:
  - {id: beast, name: {en: Beast, zh: 野兽}}
  - {id: bird, name: {en: Bird, zh: 飞禽}}
  - {id: folk, name: {en: Folk, zh: 乡民}}
  - {id: imp, name: {en: Imp, zh: 小妖}}
  - {id: spirit, name: {en: Spirit, zh: 精魂}}

counters:
  - id: mildew
    name: {en: Mildew, zh: 霉斑}
    effects:
      - when: upkeep.start
        with: {player: self}
        do:
          - {change: life, by: -2}
          - {counter: mildew, amount: -1}
  - id: wilt
    name: {en: Wilt, zh: 枯萎}
    effects:
      - {modify: power, add: {difference: [0, counter.amount]}}
      - {modify: toughness, add: {difference: [0, counter.amount]}}
  - id: glaze
    name: {en: Glaze, zh: 釉彩}
    effects:
      - before: damage
        with: {target: self}
        do:
          - {cancel: event}
          - {counter: glaze, amount: -1}
  - {id: steam, name: {en: Steam, zh: 蒸汽}}

cards:
  # Tokens

  - id: spark
    name: {en: Spark, zh: 火星}
    type: creature
    subtypes: imp
    cost: 1
    power: 1
    toughness: 1
    keywords: swift

  - id: wisp
    name: {en: Wisp, zh: 磷火}
    type: creature
    subtypes: spirit
    cost: 1
    power: 1
    toughness: 1

  - id: paper_crane
    name: {en: Paper Crane, zh: 纸鹤}
    type: creature
    subtypes: bird
    cost: 1
    power: 1
    toughness: 1
    keywords: flying

  # Kiln Fire

  - id: stove_imp
    name: {en: Stove Imp, zh: 灶台小妖}
    type: creature
    subtypes: imp
    cost: 1
    power: 2
    toughness: 1
    keywords: swift
    effects:
      - {modify: can_block, set: false}

  - id: firecracker_boy
    name: {en: Firecracker Boy, zh: 爆竹童子}
    type: creature
    subtypes: folk
    cost: 2
    power: 2
    toughness: 2
    effects:
      - when: die
        with: {card: self}
        do: {damage: 2, to: enemies}

  - id: bellows_apprentice
    name: {en: Bellows Apprentice, zh: 风箱学徒}
    type: creature
    subtypes: folk
    cost: 2
    power: 1
    toughness: 3
    effects:
      - when: cast
        with: {player: you}
        do: {damage: 1, to: enemies}

  - id: pepper_fox
    name: {en: Pepper Fox, zh: 花椒狐}
    type: creature
    subtypes: beast
    cost: 3
    power: 3
    toughness: 2
    keywords: swift

  - id: wok_drummer
    name: {en: Wok Drummer, zh: 铁锅鼓手}
    type: creature
    subtypes: imp
    cost: 3
    power: 2
    toughness: 3
    effects:
      - modify: power
        of: {cards: field, with: {subtype: imp}, except: self}
        add: 1

  - id: cinder_juggler
    name: {en: Cinder Juggler, zh: 耍炭艺人}
    type: creature
    subtypes: folk
    cost: 4
    power: 3
    toughness: 3
    play:
      targets: {cards: field, of: enemies, with: {type: creature}, at_most: 2}
      do: {damage: 1, to: target}

  - id: kiln_dragon
    name: {en: Kiln Dragon, zh: 窑火龙}
    type: creature
    subtypes: beast
    cost: 6
    power: 4
    toughness: 4
    keywords: flying
    effects:
      - when: attacks
        with: {card: self}
        do: {damage: 1, to: {cards: field, of: event.defender, with: {type: creature}}}

  - id: scald
    name: {en: Scald, zh: 沸水}
    type: spell
    cost: 2
    play:
      targets:
        - {among: [enemies, {cards: field, of: enemies, with: {type: creature}}], choose: 1}
      do: {damage: 3, to: target}

  - id: strike_the_flint
    name: {en: Strike the Flint, zh: 击石取火}
    type: spell
    cost: 2
    play:
      do: {create: spark, amount: 2}

  - id: string_of_crackers
    name: {en: String of Crackers, zh: 连环鞭炮}
    type: spell
    cost: 3
    play:
      do:
        repeat: 4
        do:
          damage: 1
          to: {among: [enemies, {cards: field, of: enemies, with: {type: creature}}], random: 1}

  - id: burn_the_ledger
    name: {en: Burn the Ledger, zh: 火烧账本}
    type: spell
    cost: 1
    play:
      targets: {cards: hand, at_least: 1}
      do:
        - {discard: target}
        - {draw: {sum: [{count: target}, 1]}}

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

  - id: charcoal_brazier
    name: {en: Charcoal Brazier, zh: 红泥炭炉}
    type: relic
    cost: 1
    effects:
      - {convert: {cards: hand}, as: scald}

  - id: screaming_kettle
    name: {en: Screaming Kettle, zh: 尖啸水壶}
    type: relic
    cost: 2
    effects:
      - when: upkeep.start
        with: {player: you}
        do: {counter: steam}
      - activate: main
        if: {compare: {counters: steam}, at_least: 3}
        do:
          - {damage: {counters: steam}, to: enemies}
          - {discard: self}

  - id: dry_season
    name: {en: Dry Season, zh: 天干物燥}
    type: terrain
    cost: 2
    play:
      do: {draw: 1}
    effects:
      - before: damage
        with: {source.type: spell}
        do: {edit: amount, add: 1}

  # Bamboo Grove

  - id: moss_cub
    name: {en: Moss Cub, zh: 苔藓幼兽}
    type: creature
    subtypes: beast
    cost: 1
    power: 1
    toughness: 2
    effects:
      - when: die
        with: {card: self}
        targets: {cards: field, with: {type: creature}, choose: 1}
        do: {counter: +1/+1, to: target}

  - id: tea_picker
    name: {en: Tea Picker, zh: 采茶女}
    type: creature
    subtypes: folk
    cost: 2
    power: 2
    toughness: 2
    play:
      do: {change: max_mana, by: 1}

  - id: bamboo_rat
    name: {en: Bamboo Rat, zh: 竹鼠}
    type: creature
    subtypes: beast
    cost: 2
    power: 2
    toughness: 2
    effects:
      - modify: power
        if: {exists: {cards: field, with: {subtype: beast}, except: self}}
        add: 1

  - id: mud_ox
    name: {en: Mud Ox, zh: 泥牛}
    type: creature
    subtypes: beast
    cost: 3
    power: 2
    toughness: 4

  - id: burr_hog
    name: {en: Burr Hog, zh: 刺果猪}
    type: creature
    subtypes: beast
    cost: 4
    power: 3
    toughness: 4
    effects:
      - when: damage
        with: {target: self}
        do: {counter: +1/+1}

  - id: old_macaque
    name: {en: Old Macaque, zh: 老猕猴}
    type: creature
    subtypes: beast
    cost: 4
    power: 3
    toughness: 3
    effects:
      - {modify: power, of: &other_beasts {cards: field, with: {subtype: beast}, except: self}, add: 1}
      - {modify: toughness, of: *other_beasts, add: 1}

  - id: porcelain_tiger
    name: {en: Porcelain Tiger, zh: 青瓷虎}
    type: creature
    subtypes: beast
    cost: 5
    power: 4
    toughness: 3
    effects:
      - when: enter
        with: {card: self}
        do: {counter: glaze}

  - id: sleepy_panda
    name: {en: Sleepy Panda, zh: 贪睡熊猫}
    type: creature
    subtypes: beast
    cost: 5
    power: 5
    toughness: 6
    effects:
      - modify: can_attack
        if: {not: {history: play, with: {player: you}}}
        set: false

  - id: hill_tortoise
    name: {en: Hill Tortoise, zh: 驮山龟}
    type: creature
    subtypes: beast
    cost: 7
    power: 6
    toughness: 7
    keywords: watchful
    play:
      do: {change: life, by: {count: {cards: field, with: {subtype: beast}}}}

  - id: lock_horns
    name: {en: Lock Horns, zh: 角力}
    type: spell
    cost: 2
    play:
      targets:
        - {cards: field, with: {type: creature}, choose: 1, as: champion}
        - {cards: field, of: enemies, with: {type: creature}, choose: 1, as: rival}
      do: {damage: champion.power, to: rival, source: champion}

  - id: spring_rain
    name: {en: Spring Rain, zh: 春雨}
    type: spell
    cost: 3
    play:
      do: {counter: +1/+1, to: {cards: field, with: {type: creature}}}

  - id: follow_the_tracks
    name: {en: Follow the Tracks, zh: 循迹}
    type: spell
    cost: 1
    play:
      do:
        - {move: {cards: library, top: 5}, to: viewing}
        - {move: {cards: viewing, with: {subtype: beast}, at_most: 1}, to: hand}
        - {move: you.viewing, to: library, at: bottom}

  - id: stampede
    name: {en: Stampede, zh: 百兽奔腾}
    type: spell
    cost: 4
    play:
      do:
        grant: {cards: field, with: {type: creature}}
        effects: {modify: power, add: 2}
        keyword: swift
        until: turn

  - id: jade_trough
    name: {en: Jade Trough, zh: 翡翠食槽}
    type: relic
    cost: 3
    effects:
      - when: summon
        with: {player: you, card.subtype: beast}
        limit: 1
        do: {draw: 1}

  - id: high_meadow
    name: {en: High Meadow, zh: 高山草甸}
    type: terrain
    cost: 2
    effects:
      - modify: power
        of: {cards: field, with: {subtype: beast}}
        add: 1

  # Cloud Post

  - id: dusk_swift
    name: {en: Dusk Swift, zh: 暮色雨燕}
    type: creature
    subtypes: bird
    cost: 1
    power: 1
    toughness: 1
    keywords: [flying, swift]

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

  - id: gossip_magpie
    name: {en: Gossip Magpie, zh: 多嘴喜鹊}
    type: creature
    subtypes: bird
    cost: 3
    power: 2
    toughness: 2
    keywords: flying
    effects:
      - when: damage
        with: {source: self, target: enemies}
        do: {draw: 1}

  - id: ferry_keeper
    name: {en: Ferry Keeper, zh: 摆渡翁}
    type: creature
    subtypes: folk
    cost: 2
    power: 1
    toughness: 4
    effects:
      - {modify: hand_limit, of: you, add: 2}

  - id: hushing_monk
    name: {en: Hushing Monk, zh: 止语僧}
    type: creature
    subtypes: folk
    cost: 2
    power: 2
    toughness: 3
    effects:
      - when: upkeep.start
        with: {player: enemies}
        priority: 10
        targets: {effects: queued, with: {controller: enemies}, choose: 1}
        do: {cancel: target}

  - id: mist_heron
    name: {en: Mist Heron, zh: 雾中鹭}
    type: creature
    subtypes: bird
    cost: 5
    power: 3
    toughness: 3
    keywords: flying
    play:
      targets: {cards: field, of: enemies, with: {type: creature}, at_most: 1}
      do: {move: target, to: hand}

  - id: monsoon_roc
    name: {en: Monsoon Roc, zh: 季风大鹏}
    type: creature
    subtypes: bird
    cost: 6
    power: 4
    toughness: 5
    keywords: [flying, watchful]

  - id: spyglass_errand
    name: {en: Spyglass Errand, zh: 远镜探路}
    type: spell
    cost: 1
    play:
      do:
        - {move: {cards: library, top: 4}, to: viewing}
        - {move: {cards: viewing, choose: 1}, to: hand}
        - {move: you.viewing, to: library, at: bottom}

  - id: second_steeping
    name: {en: Second Steeping, zh: 再沏一壶}
    type: spell
    cost: 3
    play:
      do:
        option:
          - label: {en: Gain 6 life, zh: 获得6点生命}
            do: {change: life, by: 6}
          - label: {en: Draw two cards, zh: 抽两张牌}
            do: {draw: 2}

  - id: return_to_sender
    name: {en: Return to Sender, zh: 原路退回}
    type: spell
    cost: 3
    play:
      targets: {cards: field, of: enemies, choose: 1}
      do: {move: target, to: library, at: top}

  - id: muddle_the_mail
    name: {en: Muddle the Mail, zh: 错投书信}
    type: spell
    cost: 1
    play:
      targets: {zones: library, of: everyone, choose: 1}
      do:
        - {shuffle: target}
        - {draw: 1}

  - id: folding_desk
    name: {en: Folding Desk, zh: 折纸案}
    type: relic
    cost: 2
    effects:
      - when: cast
        with: {player: you}
        do: {create: paper_crane}

  - id: dawn_kettle
    name: {en: Dawn Kettle, zh: 晨光茶壶}
    type: relic
    cost: 3
    effects:
      - when: upkeep.start
        with: {player: you}
        do: {draw: 1}

  - id: windy_pass
    name: {en: Windy Pass, zh: 长风隘口}
    type: terrain
    cost: 3
    effects:
      - modify: power
        of: {cards: field, with: {type: creature, keywords: flying}}
        add: 1
      - modify: cost
        of: {cards: hand, with: {subtype: bird}}
        add: -1

  # Night Lanterns

  - id: lantern_bearer
    name: {en: Lantern Bearer, zh: 提灯人}
    type: creature
    subtypes: folk
    cost: 1
    power: 1
    toughness: 1
    effects:
      - when: die
        with: {card: self}
        do: {create: wisp}

  - id: cellar_toad
    name: {en: Cellar Toad, zh: 地窖蟾蜍}
    type: creature
    subtypes: beast
    cost: 2
    power: 1
    toughness: 3
    effects:
      - when: damage
        with: {source: self, target.type: creature}
        do: {counter: wilt, to: event.target}

  - id: gate_leech
    name: {en: Gate Leech, zh: 守门水蛭}
    type: creature
    subtypes: beast
    cost: 3
    power: 2
    toughness: 3
    keywords: [watchful, draining]

  - id: paper_mourner
    name: {en: Paper Mourner, zh: 纸扎哭客}
    type: creature
    subtypes: spirit
    cost: 3
    power: 2
    toughness: 2
    effects:
      - when: die
        with: {player: you}
        do:
          - {change: life, of: enemies, by: -1}
          - {change: life, by: 1}

  - id: lingering_guest
    name: {en: Lingering Guest, zh: 不走的客人}
    type: creature
    subtypes: spirit
    cost: 2
    power: 2
    toughness: 1
    effects:
      - activate: main
        in: graveyard
        pay: {mana: 2, life: 1}
        do: {move: self, to: hand}

  - id: toll_ghost
    name: {en: Toll Ghost, zh: 买路鬼}
    type: creature
    subtypes: spirit
    cost: 4
    power: 3
    toughness: 3
    keywords: flying
    play:
      do:
        request: creature
        from: enemies
        else: {change: life, of: it, by: -2}

  - id: hungry_ancestor
    name: {en: Hungry Ancestor, zh: 饥饿的先祖}
    type: creature
    subtypes: spirit
    cost: 5
    power: 4
    toughness: 5
    effects:
      - when: die
        with: {player: enemies}
        do: {counter: +1/+1}

  - id: snuff_the_candle
    name: {en: Snuff the Candle, zh: 吹灯}
    type: spell
    cost: 4
    play:
      targets: {cards: field, of: enemies, with: {type: creature}, choose: 1}
      do: {move: target, to: graveyard, reason: die}

  - id: damp_letter
    name: {en: Damp Letter, zh: 受潮的信}
    type: spell
    cost: 2
    play:
      targets: {players: enemies, choose: 1}
      do: {counter: mildew, to: target, amount: 2}

  - id: ghost_festival
    name: {en: Ghost Festival, zh: 中元夜}
    type: spell
    cost: 5
    play:
      do:
        - {counter: wilt, to: {cards: field, of: enemies, with: {type: creature}}}
        - {create: wisp, amount: 2}

  - id: call_by_name
    name: {en: Call by Name, zh: 唤名还魂}
    type: spell
    cost: 3
    play:
      targets:
        - cards: graveyard
          with: {type: creature}
          where: {compare: it.cost, at_most: 4}
          choose: 1
      do: {move: target, to: field}

  - id: tin_rooster
    name: {en: Tin Rooster, zh: 铁皮公鸡}
    type: relic
    cost: 1
    effects:
      - when: upkeep.start
        with: {player: you}
        do: {change: life, by: 1}

  - id: offering_bowl
    name: {en: Offering Bowl, zh: 供碗}
    type: relic
    cost: 2
    effects:
      - when: die
        with: {player: you, card.token: false}
        optional: true
        usual: true
        limit: 1
        do: {draw: 1}

  - id: river_of_lamps
    name: {en: River of Lamps, zh: 河灯渡}
    type: terrain
    cost: 3
    play:
      do: {create: wisp}
    effects:
      - modify: power
        of: {cards: field, with: {subtype: spirit}}
        add: 1

decks:
  - id: bamboo_grove
    name: {en: Bamboo Grove, zh: 竹林百兽}
    summary:
      en: Sturdy beasts that grow and make each other stronger. A good first deck.
      zh: 结实的野兽不断成长、彼此助威，适合新手。
    cards:
      - 2x Moss Cub
      - 2x Tea Picker
      - 3x Bamboo Rat
      - 3x Mud Ox
      - 2x Burr Hog
      - 2x Old Macaque
      - 2x Porcelain Tiger
      - 2x Sleepy Panda
      - 1x Hill Tortoise
      - 3x Lock Horns
      - 2x Spring Rain
      - 2x Follow the Tracks
      - 1x Stampede
      - 1x Jade Trough
      - 2x High Meadow

  - id: kiln_fire
    name: {en: Kiln Fire, zh: 窑火燎原}
    summary:
      en: Quick imps and scalding spells. Win before the others are ready.
      zh: 迅捷的小妖与滚烫的法术，趁对手立足未稳取胜。
    cards:
      - 3x Stove Imp
      - 3x Firecracker Boy
      - 3x Bellows Apprentice
      - 3x Pepper Fox
      - 2x Wok Drummer
      - 2x Cinder Juggler
      - 2x Kiln Dragon
      - 3x Scald
      - 2x Strike the Flint
      - 2x String of Crackers
      - 1x Burn the Ledger
      - 1x Ember Sling
      - 1x Charcoal Brazier
      - 1x Screaming Kettle
      - 1x Dry Season

  - id: cloud_post
    name: {en: Cloud Post, zh: 云中驿站}
    summary:
      en: Birds fly over the battle while you draw cards and send threats back.
      zh: 飞禽越过战线，你则不断抽牌，把威胁原路退回。
    cards:
      - 3x Dusk Swift
      - 3x Quill Newt
      - 3x Gossip Magpie
      - 2x Ferry Keeper
      - 3x Hushing Monk
      - 3x Mist Heron
      - 2x Monsoon Roc
      - 2x Spyglass Errand
      - 2x Second Steeping
      - 2x Return to Sender
      - 1x Muddle the Mail
      - 2x Folding Desk
      - 1x Dawn Kettle
      - 1x Windy Pass

  - id: night_lanterns
    name: {en: Night Lanterns, zh: 夜半灯影}
    summary:
      en: Spirits that profit from every death, and slowly drain your enemies.
      zh: 精魂从每一次阵亡中获益，慢慢耗尽对手。
    cards:
      - 3x Lantern Bearer
      - 3x Cellar Toad
      - 3x Gate Leech
      - 3x Paper Mourner
      - 2x Lingering Guest
      - 3x Toll Ghost
      - 2x Hungry Ancestor
      - 3x Snuff the Candle
      - 1x Damp Letter
      - 2x Ghost Festival
      - 2x Call by Name
      - 1x Tin Rooster
      - 1x Offering Bowl
      - 1x River of Lamps
