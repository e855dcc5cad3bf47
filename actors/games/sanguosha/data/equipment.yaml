id: equipment
name: {en: Equipment, zh: 装备牌}

cards:
  - id: crossbow
    name: {en: Crossbow, zh: 诸葛连弩}
    text: {en: You may use any number of Slashes., zh: 你使用【杀】不限张数。}
    type: equipment
    subtypes: weapon
    range: 1
    effects: {modify: use_limit, of: you, if: {matches: event.card, with: {kind: slash}}, set: 999}

  - id: qinggang_sword
    name: {en: Qinggang Sword, zh: 青釭剑}
    text: {en: Your Slash ignores its target's armor., zh: 目标的防具对你的【杀】不起作用。}
    type: equipment
    subtypes: weapon
    range: 2
    effects:
      when: targeted
      with: {player: you, card.kind: slash}
      priority: 2
      do: {edit: ignores_armor, set: true}

  - id: double_swords
    name: {en: Double Swords, zh: 雌雄双股剑}
    text:
      en: When your Slash targets the opposite gender, you may make him discard a hand card or let you draw one.
      zh: 你的【杀】指定异性角色后，可以让对方二选一：弃一张手牌，或让你摸一张牌。
    type: equipment
    subtypes: weapon
    range: 2
    effects:
      when: targeted
      with: {player: you, card.kind: slash}
      if: [you.gender, event.target.gender, {compare: you.gender, is_not: event.target.gender}]
      optional: true
      do:
        by: event.target
        option:
          - id: discard
            label: {en: Discard a hand card, zh: 弃一张手牌}
            targets: {cards: hand, of: event.target, choose: 1, as: cards}
            do: {discard: cards, by: event.target}
          - id: draw
            label: {en: Let the attacker draw, zh: 让对方摸一张牌}
            do: {draw: 1}

  - id: green_dragon_blade
    name: {en: Green Dragon Blade, zh: 青龙偃月刀}
    text:
      en: When your Slash is dodged, you may at once use another on the same target.
      zh: 你的【杀】被闪开后，可以立刻对同一目标再使用一张【杀】。
    type: equipment
    subtypes: weapon
    range: 3
    effects:
      when: dodged
      with: {player: you}
      quiet: true
      do: {follow_up: slash, at: event.target}

  - id: serpent_spear
    name: {en: Serpent Spear, zh: 丈八蛇矛}
    text: {en: You may use or play two hand cards as a Slash., zh: 你可以把两张手牌合起来当一张【杀】。}
    type: equipment
    subtypes: weapon
    range: 3
    effects: {convert: you.hand, count: 2, as: slash}

  - id: stone_axe
    name: {en: Stone Axe, zh: 贯石斧}
    text:
      en: When your Slash is dodged, you may discard two other cards to deal its damage anyway.
      zh: 你的【杀】被闪开后，可以弃掉此斧以外的两张牌，让它照样造成伤害。
    type: equipment
    subtypes: weapon
    range: 3
    effects:
      when: dodged
      with: {player: you}
      if: event.target.present
      optional: true
      targets: {cards: [hand, equipment], except: self, choose: 2, as: cards}
      do: [{discard: cards}, {edit: forced, set: true}]

  - id: halberd
    name: {en: Halberd, zh: 方天画戟}
    text:
      en: A Slash that is your last hand card may have up to three targets.
      zh: 用最后一张手牌使用的【杀】，至多可以指定三个目标。
    type: equipment
    subtypes: weapon
    range: 4
    effects:
      modify: extra_targets
      of: you
      if:
        - {not: you.hand.size}
        - {compare: {count: event.card.cards}, is: 1}
        - {matches: event.card, with: {kind: slash, cards.zone: hand}}
      add: 2

  - id: kylin_bow
    name: {en: Kylin Bow, zh: 麒麟弓}
    text:
      en: When your Slash would deal damage, you may discard one of its target's horses.
      zh: 你的【杀】即将造成伤害时，可以弃掉目标的一匹坐骑。
    type: equipment
    subtypes: weapon
    range: 5
    effects:
      before: damage
      with: {source: you, card.kind: slash}
      if: {not: event.indirect}
      optional: true
      targets:
        cards: equipment
        of: event.target
        with: {subtype: [defensive_horse, offensive_horse]}
        choose: 1
        as: cards
      do: {discard: cards}

  - id: eight_trigrams
    name: {en: Eight Trigrams, zh: 八卦阵}
    text:
      en: Whenever you need a Dodge, you may judge. Red counts as that Dodge.
      zh: 每当你需要一张【闪】，可以判定：红色就算你出了这张【闪】。
    type: equipment
    subtypes: armor
    effects:
      activate: need
      if: {matches: event, with: {kind: dodge}}
      do:
        - {judge: you, hits_on: {color: red}, as: result}
        - {if: {matches: result, with: {color: red}}, then: {supply: dodge}}

  - id: shadow_runner
    name: {en: Shadow Runner, zh: 绝影}
    text: {en: Others are 1 further from you., zh: 其他角色到你的距离加1。}
    type: equipment
    subtypes: defensive_horse
    effects: {modify: distance_in, of: you, add: 1}

  - id: hex_mark
    name: {en: Hex Mark, zh: 的卢}
    text: {en: Others are 1 further from you., zh: 其他角色到你的距离加1。}
    type: equipment
    subtypes: defensive_horse
    effects: {modify: distance_in, of: you, add: 1}

  - id: yellow_hoof
    name: {en: Yellow Hoof, zh: 爪黄飞电}
    text: {en: Others are 1 further from you., zh: 其他角色到你的距离加1。}
    type: equipment
    subtypes: defensive_horse
    effects: {modify: distance_in, of: you, add: 1}

  - id: red_hare
    name: {en: Red Hare, zh: 赤兔}
    text: {en: You are 1 nearer to others., zh: 你到其他角色的距离减1。}
    type: equipment
    subtypes: offensive_horse
    effects: {modify: distance_out, of: you, add: -1}

  - id: ferghana
    name: {en: Ferghana, zh: 大宛}
    text: {en: You are 1 nearer to others., zh: 你到其他角色的距离减1。}
    type: equipment
    subtypes: offensive_horse
    effects: {modify: distance_out, of: you, add: -1}

  - id: violet_stallion
    name: {en: Violet Stallion, zh: 紫骍}
    text: {en: You are 1 nearer to others., zh: 你到其他角色的距离减1。}
    type: equipment
    subtypes: offensive_horse
    effects: {modify: distance_out, of: you, add: -1}

deck:
  crossbow: [♣A, ♦A]
  qinggang_sword: [♠6]
  double_swords: [♠2]
  green_dragon_blade: [♠5]
  serpent_spear: [♠Q]
  stone_axe: [♦5]
  halberd: [♦Q]
  kylin_bow: [♥5]
  eight_trigrams: [♠2, ♣2]
  shadow_runner: [♠5]
  hex_mark: [♣5]
  yellow_hoof: [♥K]
  red_hare: [♥5]
  ferghana: [♠K]
  violet_stallion: [♦K]
