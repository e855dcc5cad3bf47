id: tricks
name: {en: Tricks, zh: 锦囊牌}

cards:
  - id: dismantle
    name: {en: Dismantle, zh: 过河拆桥}
    text:
      en: Discard one card from another's hand, equipment or judgement area.
      zh: 从一名其他角色的手牌、装备区或判定区里挑一张弃掉。
    type: trick
    subtypes: instant
    intent: harm
    targets: {players: others, where: {exists: [it.hand, it.equipment, it.judgement]}, choose: 1}
    resolve:
      discard:
        cards: [hand, equipment, judgement]
        of: target
        choose: 1
        label: {en: Choose a card to discard, zh: 选择要弃置的牌}

  - id: snatch
    name: {en: Snatch, zh: 顺手牵羊}
    text:
      en: Take one card from the hand, equipment or judgement area of someone at distance 1.
      zh: 从距离为1的一名角色的手牌、装备区或判定区里拿走一张。
    type: trick
    subtypes: instant
    intent: harm
    targets: {players: others, where: {exists: [it.hand, it.equipment, it.judgement]}, choose: 1}
    reach: 1
    resolve:
      move:
        cards: [hand, equipment, judgement]
        of: target
        choose: 1
        label: {en: Choose a card to take, zh: 选择要获得的牌}
      to: hand
      reason: take

  - id: duel
    name: {en: Duel, zh: 决斗}
    text:
      en: You and another take turns to play Slashes, he first. Whoever stops takes 1 damage from the other.
      zh: 你与一名其他角色轮流打出【杀】，对方先出。先停下的一方受到另一方造成的1点伤害。
    type: trick
    subtypes: instant
    intent: harm
    targets: {players: others, choose: 1}
    resolve:
      repeat: 999
      while: {not: decided}
      do:
        request: slash
        from: target
        times: event.answers
        then:
          request: slash
          from: you
          times: event.user_answers
          else: [{bind: decided, to: true}, {damage: 1, to: you, source: target}]
        else: [{bind: decided, to: true}, {damage: 1, to: target}]

  - id: borrowed_sword
    name: {en: Borrowed Sword, zh: 借刀杀人}
    text:
      en: Another who has a weapon must Slash a victim that you name in his range, or give you the weapon.
      zh: 令一名装备了武器的其他角色对你指定的、他能杀到的角色使用【杀】，否则把武器交给你。
    type: trick
    subtypes: instant
    intent: harm
    targets:
      - {players: others, where: it.weapon, choose: 1}
      - players: everyone
        where: {can_target: slash, by: target}
        choose: 1
        as: victim
        label: {en: Whom he must Slash, zh: 被杀的角色}
    resolve:
      request: slash
      from: target
      at: victim
      else: {move: target.weapon, to: hand, reason: take}

  - id: something_from_nothing
    name: {en: Something from Nothing, zh: 无中生有}
    text: {en: Draw two cards., zh: 摸两张牌。}
    type: trick
    subtypes: instant
    intent: help
    targets: {among: you}
    resolve: {draw: 2, by: target}

  - id: nullification
    name: {en: Nullification, zh: 无懈可击}
    text:
      en: As a trick is about to affect someone, cancel it for him. It can cancel another Nullification.
      zh: 锦囊即将对某名角色生效时，取消对他的效果；也可以取消另一张【无懈可击】。
    type: trick
    subtypes: instant
    nullifies: true

  - id: barbarian_invasion
    name: {en: Barbarian Invasion, zh: 南蛮入侵}
    text:
      en: Everyone else plays a Slash or takes 1 damage.
      zh: 其他角色依次打出一张【杀】，否则受到1点伤害。
    type: trick
    subtypes: instant
    intent: harm
    targets: {players: others}
    resolve: {request: slash, from: target, else: {damage: 1, to: target}}

  - id: arrow_barrage
    name: {en: Arrow Barrage, zh: 万箭齐发}
    text:
      en: Everyone else plays a Dodge or takes 1 damage.
      zh: 其他角色依次打出一张【闪】，否则受到1点伤害。
    type: trick
    subtypes: instant
    intent: harm
    targets: {players: others}
    resolve: {request: dodge, from: target, else: {damage: 1, to: target}}

  - id: peach_garden
    name: {en: Peach Garden, zh: 桃园结义}
    text: {en: Everyone heals 1., zh: 每名角色回复1点体力。}
    type: trick
    subtypes: instant
    intent: help
    targets: {players: everyone}
    affects: target.wounded
    resolve: {heal: 1, to: target}

  - id: harvest
    name: {en: Harvest, zh: 五谷丰登}
    text:
      en: Turn up one card for each living character. Starting with you, each takes one.
      zh: 按存活人数亮出牌堆顶的牌，从你开始每人挑走一张。
    type: trick
    subtypes: instant
    intent: help
    targets: {players: everyone}
    prepare: {move: {cards: draw_pile, top: {count: everyone}}, to: shown, reason: show}
    resolve:
      move: {cards: shown, choose: 1, by: target, label: {en: Take a card, zh: 选择一张牌}}
      to: hand
      of: target
      reason: gain
    finish: {discard: shown}

  - id: indulgence
    name: {en: Indulgence, zh: 乐不思蜀}
    text:
      en: Waits in another's judgement area. Unless his judgement is a heart, he skips his Play phase.
      zh: 放入一名其他角色的判定区。判定若不是红桃，他跳过这回合的出牌阶段。
    type: trick
    subtypes: delayed
    intent: harm
    targets: {players: others, choose: 1}
    resolve:
      - {judge: target, hits_on: {suit: [spade, club, diamond]}, as: result}
      - if: {not: {matches: result, with: {suit: heart}}}
        then:
          grant: target
          until: turn
          effects: {before: play.phase, with: {player: you}, quiet: true, do: {cancel: event}}

  - id: lightning
    name: {en: Lightning, zh: 闪电}
    text:
      en: Waits in your judgement area. On a spade from 2 to 9 its holder takes 3 damage; otherwise it moves on.
      zh: 放入你的判定区。判定为黑桃2至9时，持有者受到3点雷电伤害；否则传给下一名角色。
    type: trick
    subtypes: delayed
    intent: harm
    targets: {among: you}
    resolve:
      - {judge: target, hits_on: {suit: spade, rank: [2, 3, 4, 5, 6, 7, 8, 9]}, as: result}
      - if:
          - {matches: result, with: {suit: spade}}
          - {compare: result.rank, at_least: 2, at_most: 9}
        then: [{damage: 3, to: target, source: nobody}, {discard: self.cards}]
    finish:
      move: self.cards
      to: judgement
      of:
        among: [others, you]
        where: {not: {matches: it.judgement.cards, with: {kind: lightning}}}
        top: 1

deck:
  dismantle: [♠3, ♠4, ♠Q, ♥Q, ♣3, ♣4]
  snatch: [♠3, ♠4, ♠J, ♦3, ♦4]
  duel: [♠A, ♣A, ♦A]
  borrowed_sword: [♣Q, ♣K]
  something_from_nothing: [♥7, ♥8, ♥9, ♥J]
  nullification: [♠J, ♣Q, ♣K]
  barbarian_invasion: [♠7, ♠K, ♣7]
  arrow_barrage: [♥A]
  peach_garden: [♥A]
  harvest: [♥3, ♥4]
  indulgence: [♠6, ♥6, ♣6]
  lightning: [♠A]
