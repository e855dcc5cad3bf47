id: fire
name: {en: Fire generals, zh: 火包武将}
needs: [maneuvering, generals]

marks:
  - id: qiangxi_spent
    name: {en: Qiangxi spent, zh: 已强袭}
    text: {en: He cannot use Qiangxi again in this phase., zh: 本阶段他不能再发动【强袭】。}
    sign: 袭
    quiet: true

  - id: tianyi_won
    name: {en: Tianyi won, zh: 天义·赢}
    text:
      en: This turn he has one more Slash. His Slashes reach any distance, and may take one more target.
      zh: 本回合他可以多用一张【杀】，且【杀】不限距离，可以多指定一个目标。
    sign: 赢
    gain_line: {en: has one more Slash this turn, zh: 本回合可以多用一张【杀】}
    intent: help
    effects:
      - {modify: use_limit, if: {matches: event.card, with: {kind: slash}}, add: 1}
      - {modify: reach, if: {matches: event.card, with: {kind: slash}}, set: 99}
      - modify: extra_targets
        if: [{matches: event.card, with: {kind: slash}}, {not: event.follow_up}]
        add: 1

  - id: tianyi_lost
    name: {en: Tianyi lost, zh: 天义·没赢}
    text: {en: "This turn he cannot use a Slash, though he may play one.", zh: 本回合他不能使用【杀】，但仍可以打出。}
    sign: 负
    gain_line: {en: cannot use a Slash this turn, zh: 本回合不能使用【杀】}
    intent: harm
    effects:
      modify: targetable
      of: everyone
      if: {matches: event, with: {by: you, card.kind: slash}}
      set: false

  - id: shuangxiong_black
    name: {en: "Shuangxiong: black", zh: 双雄·黑}
    text: {en: This turn he may use a black hand card as a Duel., zh: 本回合他的黑色手牌可以当【决斗】使用。}
    sign: 黑
    gain_line: {en: may use black cards as Duels this turn, zh: 本回合可以把黑色手牌当【决斗】}
    effects: {convert: {cards: hand, with: {color: black}}, as: duel}

  - id: shuangxiong_red
    name: {en: "Shuangxiong: red", zh: 双雄·红}
    text: {en: This turn he may use a red hand card as a Duel., zh: 本回合他的红色手牌可以当【决斗】使用。}
    sign: 红
    gain_line: {en: may use red cards as Duels this turn, zh: 本回合可以把红色手牌当【决斗】}
    effects: {convert: {cards: hand, with: {color: red}}, as: duel}

skills:
  - id: qiangxi
    name: {en: Qiangxi, zh: 强袭}
    text:
      en: Once per Play phase, you may lose 1 HP or discard a weapon card to deal 1 damage to someone in your attack range.
      zh: 每个出牌阶段一次，你可以失去1点体力或弃一张武器牌，对攻击范围内的一名角色造成1点伤害。
    intent: harm
    effects:
      - activate: play
        if: {not: {counters: qiangxi_spent}}
        label: {en: "Qiangxi: lose 1 HP", zh: 强袭：失去体力}
        targets: {players: others, where: {query: in_range, of: you, given: {to: it}}, choose: 1}
        do: [{counter: qiangxi_spent, until: phase}, {lose_hp: 1}, {damage: 1, to: target}]
      - activate: play
        if: {not: {counters: qiangxi_spent}}
        targets:
          - {cards: [hand, equipment], with: {subtype: weapon}, choose: 1, as: cards}
          - players: others
            without: cards
            where: {query: in_range, of: you, given: {to: it}}
            choose: 1
        do: [{counter: qiangxi_spent, until: phase}, {discard: cards}, {damage: 1, to: target}]

  - id: quhu
    name: {en: Quhu, zh: 驱虎}
    text:
      en: Once per Play phase, you may compare cards with someone who has more HP. If you win, he deals 1 damage to whomever you name in his attack range. If not, he deals it to you.
      zh: 每个出牌阶段一次，你可以与体力比你多的一名角色拼点：你赢，他对他攻击范围内由你指定的一名角色造成1点伤害；没赢，他对你造成1点伤害。
    effects:
      activate: play
      limit: 1
      if: you.hand.size
      targets: {players: others, where: [it.hand.size, {compare: it.hp, above: you.hp}], choose: 1}
      do:
        contest: target
        using: rank
        then:
          damage: 1
          source: target
          to:
            players: everyone
            where: {query: in_range, of: target, given: {to: it}}
            choose: 1
            as: victim
            label: {en: "Quhu: choose who takes the damage", zh: 驱虎：请选择受到伤害的角色}
        else: {damage: 1, to: you, source: target}

  - id: jieming
    name: {en: Jieming, zh: 节命}
    text:
      en: For each point of damage you take, you may let anyone fill his hand to his maximum HP, or to five if that is less.
      zh: 你每受到1点伤害，可以让一名角色把手牌补到他的体力上限，至多补到五张。
    intent: help
    effects:
      when: damage
      with: {target: you}
      times: event.amount
      optional: true
      targets: {players: everyone, choose: 1}
      do: {draw: {difference: [{min: [5, target.max_hp]}, target.hand.size]}, by: target}

  - id: lianhuan
    name: {en: Lianhuan, zh: 连环}
    text: {en: You may use or recast a club in your hand as Iron Chain., zh: 你的梅花手牌都可以当【铁索连环】使用或重铸。}
    effects: {convert: {cards: hand, with: {suit: club}}, as: iron_chain}

  - id: niepan
    name: {en: Niepan, zh: 涅槃}
    text:
      en: Once in the game, when you are dying, you may discard all that you have, become unchained and face up, draw three and return to 3 HP.
      zh: 整局限一次，你濒死时可以弃掉所有区域的牌，解除横置并翻回正面，摸三张牌，回复至3点体力。
    effects:
      when: dying.asked
      with: {player: you, target: you}
      limited: true
      optional: true
      usual: true
      do:
        - {discard: {cards: [hand, equipment, judgement]}}
        - {counter: chained, amount: -99}
        - {turn_over: you, face: up}
        - {draw: 3}
        - {heal: {difference: [3, you.hp]}}

  - id: bazhen
    name: {en: Bazhen, zh: 八阵}
    text: {en: "While you wear no armor, you count as wearing Eight Trigrams.", zh: 没有装备防具时，就算你装备着【八卦阵】。}
    locked: true
    effects:
      activate: need
      if: [{matches: event, with: {kind: dodge}}, {not: you.armor}, {not: event.ignores_armor}]
      do:
        - {judge: you, hits_on: {color: red}, as: result}
        - {if: {matches: result, with: {color: red}}, then: {supply: dodge}}

  - id: huoji
    name: {en: Huoji, zh: 火计}
    text: {en: You may use a red hand card as Fire Attack., zh: 你的红色手牌都可以当【火攻】。}
    effects: {convert: {cards: hand, with: {color: red}}, as: fire_attack}

  - id: kanpo
    name: {en: Kanpo, zh: 看破}
    text: {en: You may use a black hand card as a Nullification., zh: 你的黑色手牌都可以当【无懈可击】。}
    effects: {convert: {cards: hand, with: {color: black}}, as: nullification}

  - id: tianyi
    name: {en: Tianyi, zh: 天义}
    text:
      en: Once per Play phase, you may compare cards with another. If you win, this turn you have one more Slash, and each reaches any distance and one more target. If not, you can use none.
      zh: 每个出牌阶段一次，你可以与一名其他角色拼点：你赢，本回合可以多用一张【杀】，且【杀】不限距离、可多指定一个目标；没赢，本回合不能使用【杀】。
    effects:
      activate: play
      limit: 1
      if: you.hand.size
      targets: {players: others, where: it.hand.size, choose: 1}
      do:
        contest: target
        using: rank
        then: {counter: tianyi_won, until: turn}
        else: {counter: tianyi_lost, until: turn}

  - id: luanji
    name: {en: Luanji, zh: 乱击}
    text: {en: You may use two hand cards of one suit as Arrow Barrage., zh: 你可以把两张同花色的手牌当【万箭齐发】。}
    effects: {convert: you.hand, count: 2, same: suit, as: arrow_barrage}

  - id: xueyi
    name: {en: Xueyi, zh: 血裔}
    text:
      en: Your hand limit is 2 higher for each other Qun character who is alive.
      zh: 每有一名存活的其他群雄角色，你的手牌上限就加2。
    lord: true
    locked: true
    effects: {modify: hand_limit, add: {product: [2, {count: {players: others, with: {kingdom: qun}}}]}}

  - id: shuangxiong
    name: {en: Shuangxiong, zh: 双雄}
    text:
      en: In place of your Draw phase's draw, you may judge and gain the card. That turn you may use hand cards of the other colour as Duels.
      zh: 摸牌阶段你可以不摸牌，改为判定并拿走判定牌；这回合与它颜色不同的手牌都可以当【决斗】。
    effects:
      - before: turn_draw
        with: {player: you}
        optional: true
        do:
          - {cancel: event}
          - {judge: you, as: result}
          - if: {matches: result, with: {color: red}}
            then: {counter: shuangxiong_black, until: turn}
            else: {counter: shuangxiong_red, until: turn}
      - when: judged
        with: {player: you, reason: shuangxiong}
        quiet: true
        do: {move: event.card, to: hand, reason: gain}

  - id: mengjin
    name: {en: Mengjin, zh: 猛进}
    text:
      en: When your Slash is dodged, you may discard one card from its target's hand or equipment.
      zh: 你的【杀】被闪开后，可以弃掉目标的一张手牌或装备。
    effects:
      when: dodged
      with: {player: you}
      optional: true
      targets: {cards: [hand, equipment], of: event.target, choose: 1, as: cards}
      do: {discard: cards}

generals:
  - {id: dian_wei, name: {en: Dian Wei, zh: 典韦},
     kingdom: wei, gender: male, hp: 4, skills: [qiangxi]}
  - {id: xun_yu, name: {en: Xun Yu, zh: 荀彧},
     kingdom: wei, gender: male, hp: 3, skills: [quhu, jieming]}
  - {id: pang_tong, name: {en: Pang Tong, zh: 庞统},
     kingdom: shu, gender: male, hp: 3, skills: [lianhuan, niepan]}
  - {id: wolong, name: {en: Wolong, zh: 卧龙诸葛亮},
     kingdom: shu, gender: male, hp: 3, skills: [bazhen, huoji, kanpo]}
  - {id: taishi_ci, name: {en: Taishi Ci, zh: 太史慈},
     kingdom: wu, gender: male, hp: 4, skills: [tianyi]}
  - {id: yuan_shao, name: {en: Yuan Shao, zh: 袁绍},
     kingdom: qun, gender: male, hp: 4, skills: [luanji, xueyi]}
  - {id: yan_liang_wen_chou, name: {en: Yan Liang & Wen Chou, zh: 颜良文丑},
     kingdom: qun, gender: male, hp: 4, skills: [shuangxiong]}
  - {id: pang_de, name: {en: Pang De, zh: 庞德},
     kingdom: qun, gender: male, hp: 4, skills: [mashu, mengjin]}
