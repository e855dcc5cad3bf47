id: maneuvering
name: {en: Battle cards, zh: 军争篇}
needs: [tricks]

# The steps of `before: damage` go by priority: bonuses above 0, weapons at 0, effects that move
# the damage at -10, and armor at -20.

natures:
  - {id: fire, name: {en: fire, zh: 火焰}}
  - {id: thunder, name: {en: thunder, zh: 雷电}}

marks:
  - id: chained
    name: {en: Chained, zh: 横置}
    text:
      en: Fire or thunder damage unchains him, and then passes to everyone else who is chained.
      zh: 受到火焰或雷电伤害时解除横置，随后伤害传给其他所有被横置的角色。
    sign: ⛓
    gain_line: {en: is chained, zh: 被横置}
    loss_line: {en: is unchained, zh: 解除了横置}
    intent: harm
    effects:
      when: damage.landed
      with: {target: you}
      if: event.nature
      quiet: true
      do: [{counter: chained, amount: -99}, {edit: unchained, set: true}]

  - id: emboldened
    name: {en: Analeptic, zh: 酒}
    text: {en: His next Slash this turn deals 1 more damage., zh: 本回合他的下一张【杀】伤害加1。}
    sign: 酒
    quiet: true
    intent: help
    effects:
      when: use
      with: {player: you, card.kind: slash}
      priority: 10
      quiet: true
      do: [{stamp: potency, of: event.card}, {cancel: counter}]

rules:
  - id: conduction
    name: {en: Chains, zh: 连环传导}
    text:
      en: Damage that unchains someone is then dealt to each other chained character in turn.
      zh: 令一名角色解除横置的伤害，随后依次传给其他每名被横置的角色。
    effects:
      when: damage
      if: [event.unchained, {not: event.passed}]
      priority: -100
      quiet: true
      do:
        for_each: {players: everyone, except: event.target}
        do:
          if: {counters: chained, of: it}
          then: {damage: event.amount, to: it, like: event, facts: {passed: true}}

  - id: thunderbolt
    name: {en: Thunderbolt, zh: 天雷}
    text: {en: Lightning deals thunder damage., zh: 【闪电】造成的是雷电伤害。}
    effects:
      before: damage
      with: {card.kind: lightning}
      priority: 100
      quiet: true
      do: {edit: nature, set: {word: thunder}}

  # These two are rules because they outlast what caused them: the drinker, and the armor.
  - id: strong_drink
    name: {en: Strong drink, zh: 酒力}
    text: {en: A Slash after an Analeptic deals 1 more., zh: 【酒】之后的那张【杀】伤害加1。}
    effects:
      before: damage
      if: [event.card.potency, {not: event.indirect}]
      priority: 20
      quiet: true
      do: {edit: amount, add: event.card.potency}

  - id: lions_gift
    name: {en: Silver Lion, zh: 白银狮子}
    text: {en: Whoever stops wearing Silver Lion heals 1., zh: 【白银狮子】离开装备区时，原主回复1点体力。}
    effects:
      when: lost
      with: {zone: equipment, cards.kind: silver_lion}
      if: [you.present, you.wounded]
      priority: 10
      do: {heal: 1}

cards:
  - id: fire_slash
    name: {en: Fire Slash, zh: 火杀}
    text:
      en: A Slash that deals fire damage. All Slashes share the limit of one per Play phase.
      zh: 造成火焰伤害的【杀】。各种【杀】合计每个出牌阶段限一张。
    type: basic
    counts_as: slash
    nature: fire

  - id: thunder_slash
    name: {en: Thunder Slash, zh: 雷杀}
    text:
      en: A Slash that deals thunder damage. All Slashes share the limit of one per Play phase.
      zh: 造成雷电伤害的【杀】。各种【杀】合计每个出牌阶段限一张。
    type: basic
    counts_as: slash
    nature: thunder

  - id: analeptic
    name: {en: Analeptic, zh: 酒}
    text:
      en: Once per Play phase, your next Slash this turn deals 1 more. Or, while you are dying, heal yourself by 1.
      zh: 出牌阶段限一张，本回合你的下一张【杀】伤害加1；也可以在自己濒死时喝下，回复1点体力。
    type: basic
    intent: help
    targets: {among: you}
    per_phase: 1
    rescues: self
    resolve:
      if: target.dying
      then: {heal: 1, to: target}
      else: {counter: emboldened, to: target, until: turn}

  - id: fire_attack
    name: {en: Fire Attack, zh: 火攻}
    text:
      en: Someone shows a hand card. If you discard a hand card of that suit, he takes 1 fire damage.
      zh: 令一名角色亮出一张手牌；你若弃一张同花色的手牌，他就受到1点火焰伤害。
    type: trick
    subtypes: instant
    intent: harm
    nature: fire
    targets: {players: everyone, where: it.hand.size, choose: 1}
    resolve:
      - bind: bared
        to:
          cards: hand
          of: target
          choose: 1
          by: target
          label: {en: "Fire Attack: choose a card to show", zh: 火攻：请选择要展示的手牌}
      - {reveal: bared}
      - if: [bared, you.hand.size]
        then:
          label: {en: "Fire Attack: discard a {} from your hand?", zh: "火攻：是否弃一张{}手牌？"}
          fill: bared.suit
          option:
            - id: burn
              label: {en: Discard and burn, zh: 弃牌点火}
              targets: {cards: hand, where: {compare: it.suit, is: bared.suit}, choose: 1, as: cards}
              do: [{discard: cards}, {damage: 1, to: target}]
            - {id: spare, label: {en: Discard nothing, zh: 不弃牌}}

  - id: iron_chain
    name: {en: Iron Chain, zh: 铁索连环}
    text:
      en: Chain or unchain each of one or two characters. Or recast it, giving it up to draw a card.
      zh: 选一至两名角色，未横置的横置，已横置的解除。也可以重铸：把它置入弃牌堆，摸一张牌。
    type: trick
    subtypes: instant
    recast: true
    targets: {players: everyone, at_least: 1, at_most: 2}
    resolve:
      if: {counters: chained, of: target}
      then: {counter: chained, to: target, amount: -99}
      else: {counter: chained, to: target}

  - id: supply_shortage
    name: {en: Supply Shortage, zh: 兵粮寸断}
    text:
      en: Waits in the judgement area of another at distance 1. Unless his judgement is a club, he skips his Draw phase.
      zh: 放入距离为1的一名其他角色的判定区。判定若不是梅花，他跳过这回合的摸牌阶段。
    type: trick
    subtypes: delayed
    intent: harm
    targets: {players: others, choose: 1}
    reach: 1
    resolve:
      - {judge: target, hits_on: {suit: [spade, heart, diamond]}, as: result}
      - if: {not: {matches: result, with: {suit: club}}}
        then:
          grant: target
          until: turn
          effects: {before: draw.phase, with: {player: you}, quiet: true, do: {cancel: event}}

  - id: guding_blade
    name: {en: Guding Blade, zh: 古锭刀}
    text:
      en: Your Slash deals 1 more to a target who has no hand cards.
      zh: 你的【杀】打中没有手牌的目标时，伤害加1。
    type: equipment
    subtypes: weapon
    range: 2
    effects:
      before: damage
      with: {source: you, card.kind: slash}
      if: [{not: event.indirect}, {not: event.target.hand.size}]
      do: {edit: amount, add: 1}

  - id: vermilion_fan
    name: {en: Vermilion Fan, zh: 朱雀羽扇}
    text:
      en: As you use an ordinary Slash, you may make it a Fire Slash.
      zh: 你使用普通的【杀】时，可以把它改为【火杀】。
    type: equipment
    subtypes: weapon
    range: 4
    effects:
      when: use
      with: {player: you, card.kind: slash}
      if: {not: event.card.nature}
      priority: 20
      optional: true
      label: {en: Make it a Fire Slash?, zh: 是否改为【火杀】？}
      do: {become: fire_slash, of: event.card}

  - id: vine_armor
    name: {en: Vine Armor, zh: 藤甲}
    text:
      en: Ordinary Slashes, Barbarian Invasion and Arrow Barrage have no effect on you. Fire deals you 1 more.
      zh: 普通的【杀】、【南蛮入侵】和【万箭齐发】都伤不到你；但你受到的火焰伤害加1。
    type: equipment
    subtypes: armor
    effects:
      - before: effect
        with: {target: you, card.kind: slash}
        if: {not: event.card.nature}
        do: {cancel: event}
      - before: window
        with: {target: you, card.kind: [barbarian_invasion, arrow_barrage]}
        do: {cancel: event}
      - before: damage
        with: {target: you, nature: fire}
        priority: -20
        do: {edit: amount, add: 1}

  - id: silver_lion
    name: {en: Silver Lion, zh: 白银狮子}
    text:
      en: No damage to you is more than 1. When this leaves your equipment, heal 1.
      zh: 你每次受到的伤害至多为1点。它离开你的装备区时，你回复1点体力。
    type: equipment
    subtypes: armor
    effects:
      before: damage
      with: {target: you}
      if: {compare: event.amount, above: 1}
      priority: -20
      do: {edit: amount, set: 1}

  - id: hualiu
    name: {en: Hualiu, zh: 骅骝}
    text: {en: Others are 1 further from you., zh: 其他角色到你的距离加1。}
    type: equipment
    subtypes: defensive_horse
    effects: {modify: distance_in, of: you, add: 1}

deck:
  fire_slash: [♥4, ♥7, ♥10, ♦4, ♦5]
  thunder_slash: [♠4, ♠5, ♠6, ♠7, ♠8, ♣5, ♣6, ♣7, ♣8]
  dodge: [♥8, ♥9, ♥J, ♥Q, ♦6, ♦7, ♦8, ♦10, ♦J]
  peach: [♥5, ♥6, ♦2, ♦3]
  analeptic: [♠3, ♠9, ♣3, ♣9, ♦9]
  nullification: [♠K, ♥A, ♥K]
  fire_attack: [♥2, ♥3, ♦Q]
  iron_chain: [♠J, ♠Q, ♣10, ♣J, ♣Q, ♣K]
  supply_shortage: [♠10, ♣4]
  guding_blade: [♠A]
  vermilion_fan: [♦A]
  vine_armor: [♠2, ♣2]
  silver_lion: [♣A]
  hualiu: [♦K]
