id: generals
name: {en: Standard generals, zh: 标准版武将}
needs: tricks

skills:
  # Wei

  - id: jianxiong
    name: {en: Jianxiong, zh: 奸雄}
    text:
      en: After you take damage, you may gain the card that dealt it.
      zh: 受伤之后，你可以把伤到你的那张牌收入手中。
    effects:
      when: damage
      with: {target: you}
      if: {exists: event.card.cards}
      optional: true
      usual: true
      do: {move: event.card.cards, to: hand, reason: gain}

  - id: hujia
    name: {en: Hujia, zh: 护驾}
    text:
      en: Whenever you need a Dodge, you may ask the other Wei characters to play it for you.
      zh: 每当你需要一张【闪】，可以请其他魏国角色替你打出。
    lord: true
    effects:
      activate: need
      if: [{matches: event, with: {kind: dodge}}, {matches: others, with: {kingdom: wei}}]
      do: {supply: dodge, from: {players: others, with: {kingdom: wei}}}

  - id: fankui
    name: {en: Fankui, zh: 反馈}
    text:
      en: After you take damage, you may take one card from its source's hand or equipment.
      zh: 受伤之后，你可以从伤你的人的手牌或装备里拿走一张。
    effects:
      when: damage
      with: {target: you}
      optional: true
      usual: true
      targets: {cards: [hand, equipment], of: event.source, choose: 1, as: cards}
      do: {move: cards, to: hand, reason: take}

  - id: guicai
    name: {en: Guicai, zh: 鬼才}
    text:
      en: In anyone's judgement, you may play a hand card to take the judgement card's place.
      zh: 任何人判定时，你可以打出一张手牌换掉判定牌。
    effects:
      when: judging
      optional: true
      targets: {cards: hand, choose: 1, as: cards}
      do:
        - {move: cards, to: resolving, reason: retrial, as: new}
        - {discard: event.card}
        - {edit: card, set: new}

  - id: ganglie
    name: {en: Ganglie, zh: 刚烈}
    text:
      en: After you take damage, you may judge. Unless it is a heart, the source discards two hand cards or takes 1 damage from you.
      zh: 受伤之后，你可以判定：只要不是红桃，伤你的人就得弃两张手牌，或受到你造成的1点伤害。
    effects:
      when: damage
      with: {target: you}
      optional: true
      do:
        - {judge: you, hits_on: {suit: [spade, club, diamond]}, as: result}
        - if: {not: {matches: result, with: {suit: heart}}}
          then:
            by: event.source
            option:
              - id: discard
                label: {en: Discard two hand cards, zh: 弃两张手牌}
                targets: {cards: hand, of: event.source, choose: 2, as: cards}
                do: {discard: cards, by: event.source}
              - id: damage
                label: {en: Take 1 damage, zh: 受到1点伤害}
                do: {damage: 1, to: event.source}

  - id: tuxi
    name: {en: Tuxi, zh: 突袭}
    text:
      en: In place of your Draw phase's draw, you may take one hand card each from one or two others.
      zh: 摸牌阶段你可以不摸牌，改从一至两名其他角色手里各抽一张。
    intent: harm
    effects:
      before: turn_draw
      with: {player: you}
      optional: true
      targets: {players: others, where: it.hand.size, at_least: 1, at_most: 2}
      do:
        - {cancel: event}
        - for_each: target
          do: {move: {cards: hand, of: it, random: 1}, to: hand, reason: take}

  - id: luoyi
    name: {en: Luoyi, zh: 裸衣}
    text:
      en: You may draw one fewer in your Draw phase. That turn, the damage you deal with your own Slash or Duel is 1 more.
      zh: 摸牌阶段你可以少摸一张，这回合你用自己的【杀】或【决斗】造成的伤害加1。
    effects:
      before: turn_draw
      with: {player: you}
      optional: true
      do:
        - {edit: amount, add: -1}
        - grant: you
          until: turn
          effects:
            before: damage
            with: {source: you, card.user: you, card.kind: [slash, duel]}
            if: {not: event.indirect}
            priority: 10
            do: {edit: amount, add: 1}

  - id: tiandu
    name: {en: Tiandu, zh: 天妒}
    text: {en: You may gain the final card of your own judgement., zh: 你的判定结果确定后，可以拿走判定牌。}
    effects:
      when: judged
      with: {player: you}
      if: {exists: event.card}
      optional: true
      usual: true
      do: {move: event.card, to: hand, reason: gain}

  - id: yiji
    name: {en: Yiji, zh: 遗计}
    text:
      en: For each point of damage you take, you may look at the top two cards and give each to anyone.
      zh: 你每受到1点伤害，可以看牌堆顶的两张牌，并把它们分给任何人，包括自己。
    intent: help
    effects:
      when: damage
      with: {target: you}
      times: event.amount
      optional: true
      usual: true
      do:
        - {move: {cards: draw_pile, top: 2}, to: viewing, reason: view}
        - repeat: 2
          while: you.viewing.size
          do:
            option:
              - id: give
                label: {en: Give some away, zh: 交给其他角色}
                targets:
                  - {cards: viewing, at_least: 1, as: cards}
                  - {players: others, choose: 1}
                do: {move: cards, to: hand, of: target, reason: give}
              - id: keep
                label: {en: Keep the rest, zh: 其余自己留下}
                do: {move: you.viewing, to: hand, reason: gain}

  - id: qingguo
    name: {en: Qingguo, zh: 倾国}
    text: {en: You may use or play a black hand card as a Dodge., zh: 你的黑色手牌都可以当【闪】。}
    effects: {convert: {cards: hand, with: {color: black}}, as: dodge}

  - id: luoshen
    name: {en: Luoshen, zh: 洛神}
    text:
      en: In your Start phase you may judge. If it is black, gain the card, and you may go again.
      zh: 准备阶段你可以判定：黑色就拿走判定牌，并可以再来一次；红色则停止。
    effects:
      - when: start.start
        with: {player: you}
        optional: true
        usual: true
        do:
          repeat: 999
          while: {not: done}
          do:
            - {judge: you, hits_on: {color: black}, as: result}
            - if: {matches: result, with: {color: black}}
              then:
                option:
                  - {id: stop, label: {en: Stop, zh: 停止}, do: {bind: done, to: true}}
                  - {id: again, label: {en: Judge again, zh: 继续判定}}
              else: {bind: done, to: true}
      - when: judged
        with: {player: you, reason: luoshen, card.color: black}
        quiet: true
        do: {move: event.card, to: hand, reason: gain}

  # Shu

  - id: rende
    name: {en: Rende, zh: 仁德}
    text:
      en: In your Play phase you may give hand cards to others. When you have given two in the phase, heal 1.
      zh: 出牌阶段你可以把手牌送给其他角色；一个阶段里送满两张时，回复1点体力。
    intent: help
    effects:
      activate: play
      targets:
        - {cards: hand, at_least: 1, as: cards}
        - {players: others, choose: 1}
      do:
        - {bind: given, to: {history: lost, with: {player: you, reason: rende}, total: count}}
        - {move: cards, to: hand, of: target, reason: rende}
        - if: [{compare: given, below: 2}, {compare: {sum: [given, {count: cards}]}, at_least: 2}]
          then: {heal: 1}

  - id: jijiang
    name: {en: Jijiang, zh: 激将}
    text:
      en: Whenever you need or want a Slash, you may ask the other Shu characters to play it for you.
      zh: 每当你要使用或打出【杀】，可以请其他蜀国角色替你打出。
    lord: true
    effects:
      activate: need
      if: [{matches: event, with: {kind: slash}}, {matches: others, with: {kingdom: shu}}]
      do: {supply: slash, from: {players: others, with: {kingdom: shu}}}

  - id: wusheng
    name: {en: Wusheng, zh: 武圣}
    text:
      en: You may use or play a red card, in hand or equipped, as a Slash.
      zh: 你的红色牌，无论手牌还是装备，都可以当【杀】。
    effects: {convert: {cards: [hand, equipment], with: {color: red}}, as: slash}

  - id: paoxiao
    name: {en: Paoxiao, zh: 咆哮}
    text: {en: You may use any number of Slashes., zh: 你使用【杀】不限张数。}
    locked: true
    effects: {modify: use_limit, if: {matches: event.card, with: {kind: slash}}, set: 999}

  - id: guanxing
    name: {en: Guanxing, zh: 观星}
    text:
      en: In your Start phase you may look at the top cards, one for each living character up to five, and return them to the top or bottom in any order.
      zh: 准备阶段你可以看牌堆顶的牌（每名存活角色一张，至多五张），再按任意顺序放回牌堆顶或牌堆底。
    effects:
      when: start.start
      with: {player: you}
      optional: true
      usual: true
      do:
        - {move: {cards: draw_pile, top: {min: [5, {count: everyone}]}}, to: viewing, reason: view}
        - move:
            cards: viewing
            at_most: 5
            ordered: true
            as: top
            label: {en: "Put on top, the next to be drawn first", zh: 选择放在牌堆顶的牌，先选的在上}
          to: draw_pile
          at: top
          reason: top
        # To pick nothing is the default, so that alone must not bury them all.
        - if: {not: top}
          then:
            label: {en: You picked none for the top, zh: 你没有选择放在牌堆顶的牌}
            option:
              - {id: bury, label: {en: Put them all at the bottom, zh: 全部放到牌堆底}}
              - id: keep
                label: {en: Leave them as they were, zh: 保持原样}
                do: {move: you.viewing, to: draw_pile, at: top, reason: top}
        - move:
            cards: viewing
            choose: you.viewing.size
            ordered: true
            as: bottom
            label: {en: "Order the rest for the bottom, the lowest last", zh: 排列放在牌堆底的牌，后选的在下}
          to: draw_pile
          reason: bottom

  - id: kongcheng
    name: {en: Kongcheng, zh: 空城}
    text:
      en: While you have no hand cards, no Slash or Duel can target you.
      zh: 没有手牌时，【杀】和【决斗】都不能以你为目标。
    locked: true
    effects:
      modify: targetable
      if: [{not: you.hand.size}, {matches: event.card, with: {kind: [slash, duel]}}]
      set: false

  - id: longdan
    name: {en: Longdan, zh: 龙胆}
    text: {en: "You may use or play a Slash as a Dodge, or a Dodge as a Slash.", zh: 你的【杀】和【闪】可以互相代替。}
    effects:
      - {convert: {cards: hand, with: {kind: slash}}, as: dodge}
      - {convert: {cards: hand, with: {kind: dodge}}, as: slash}

  - id: mashu
    name: {en: Mashu, zh: 马术}
    text: {en: You are 1 nearer to others., zh: 你到其他角色的距离减1。}
    locked: true
    effects: {modify: distance_out, add: -1}

  - id: tieji
    name: {en: Tieji, zh: 铁骑}
    text:
      en: For each target of your Slash you may judge. If it is red, he cannot Dodge.
      zh: 你的【杀】每指定一个目标，都可以判定：红色则他无法闪避。
    effects:
      when: targeted
      with: {player: you, card.kind: slash}
      optional: true
      usual: true
      do:
        - {judge: you, hits_on: {color: red}, as: result}
        - {if: {matches: result, with: {color: red}}, then: {edit: unanswerable, set: true}}

  - id: jizhi
    name: {en: Jizhi, zh: 集智}
    text: {en: "Whenever you use an instant trick, you may draw one.", zh: 你每使用一张非延时锦囊，可以摸一张牌。}
    effects:
      when: use
      with: {player: you, card.subtype: instant}
      optional: true
      usual: true
      do: {draw: 1}

  - id: qicai
    name: {en: Qicai, zh: 奇才}
    text: {en: Your tricks reach any distance., zh: 你的锦囊不受距离限制。}
    locked: true
    effects: {modify: reach, if: {matches: event.card, with: {type: trick}}, set: 99}

  # Wu

  - id: zhiheng
    name: {en: Zhiheng, zh: 制衡}
    text:
      en: Once per Play phase, you may discard any of your cards and draw as many.
      zh: 每个出牌阶段一次，你可以弃掉任意张牌，再摸回同样多张。
    effects:
      activate: play
      limit: 1
      targets: {cards: [hand, equipment], at_least: 1, as: cards}
      do: [{discard: cards}, {draw: {count: cards}}]

  - id: jiuyuan
    name: {en: Jiuyuan, zh: 救援}
    text:
      en: While you are dying, another Wu character's Peach heals you 2.
      zh: 你濒死时，其他吴国角色的【桃】为你回复2点体力。
    lord: true
    locked: true
    effects:
      before: heal
      with: {target: you, card.kind: peach, source: others, source.kingdom: wu}
      if: you.dying
      do: {edit: amount, add: 1}

  - id: qixi
    name: {en: Qixi, zh: 奇袭}
    text:
      en: You may use a black card, in hand or equipped, as Dismantle.
      zh: 你的黑色牌，无论手牌还是装备，都可以当【过河拆桥】。
    effects: {convert: {cards: [hand, equipment], with: {color: black}}, as: dismantle}

  - id: keji
    name: {en: Keji, zh: 克己}
    text:
      en: If you neither used nor played a Slash in your Play phase, you may skip your Discard phase.
      zh: 出牌阶段若没有使用或打出过【杀】，你可以跳过弃牌阶段。
    effects:
      before: discard.phase
      with: {player: you}
      if: {not: {history: [use, play], with: {player: you, card.kind: slash, phase: play}}}
      optional: true
      usual: true
      do: {cancel: event}

  - id: kurou
    name: {en: Kurou, zh: 苦肉}
    text:
      en: In your Play phase, as often as you like, you may lose 1 HP and then draw two.
      zh: 出牌阶段你可以失去1点体力，然后摸两张牌，次数不限。
    effects: {activate: play, do: [{lose_hp: 1}, {draw: 2}]}

  - id: yingzi
    name: {en: Yingzi, zh: 英姿}
    text: {en: You may draw one more in your Draw phase., zh: 摸牌阶段你可以多摸一张。}
    effects:
      before: turn_draw
      with: {player: you}
      optional: true
      usual: true
      do: {edit: amount, add: 1}

  - id: fanjian
    name: {en: Fanjian, zh: 反间}
    text:
      en: Once per Play phase, another names a suit, then gains and shows a random card from your hand. If he guessed wrong, you deal him 1 damage.
      zh: 每个出牌阶段一次，让一名其他角色猜一种花色，再随机拿走并展示你的一张手牌；猜错就受到你造成的1点伤害。
    intent: harm
    effects:
      activate: play
      limit: 1
      if: you.hand.size
      targets: {players: others, choose: 1}
      do:
        - by: target
          label: {en: "Fanjian: name a suit", zh: 反间：请选择一种花色}
          option:
            - {id: spade, label: {en: ♠ Spades, zh: ♠黑桃}, do: {bind: named, to: {word: spade}}}
            - {id: heart, label: {en: ♥ Hearts, zh: ♥红桃}, do: {bind: named, to: {word: heart}}}
            - {id: club, label: {en: ♣ Clubs, zh: ♣梅花}, do: {bind: named, to: {word: club}}}
            - {id: diamond, label: {en: ♦ Diamonds, zh: ♦方块}, do: {bind: named, to: {word: diamond}}}
        - {move: {cards: hand, random: 1}, to: hand, of: target, by: target, reason: give, as: gift}
        - {reveal: gift}
        - {if: {compare: gift.suit, is_not: named}, then: {damage: 1, to: target}}

  - id: guose
    name: {en: Guose, zh: 国色}
    text:
      en: You may use a diamond, in hand or equipped, as Indulgence.
      zh: 你的方块牌，无论手牌还是装备，都可以当【乐不思蜀】。
    effects: {convert: {cards: [hand, equipment], with: {suit: diamond}}, as: indulgence}

  - id: liuli
    name: {en: Liuli, zh: 流离}
    text:
      en: When a Slash targets you, you may discard a card to turn it on another in your attack range, but not on its user.
      zh: 被【杀】指定时，你可以弃一张牌，把它转给你攻击范围内的另一名角色，但不能转给出杀的人。
    intent: harm
    effects:
      when: targeting
      with: {target: you, card.kind: slash}
      optional: true
      targets:
        - {cards: [hand, equipment], choose: 1, as: cards}
        - players: others
          without: cards
          where:
            - {query: in_range, of: you, given: {to: it}}
            - {can_target: slash, by: event.player, any_range: true}
          choose: 1
      do: [{discard: cards}, {edit: target, set: target}]

  - id: qianxun
    name: {en: Qianxun, zh: 谦逊}
    text: {en: Snatch and Indulgence cannot target you., zh: 【顺手牵羊】和【乐不思蜀】都不能以你为目标。}
    locked: true
    effects:
      modify: targetable
      if: {matches: event.card, with: {kind: [snatch, indulgence]}}
      set: false

  - id: lianying
    name: {en: Lianying, zh: 连营}
    text: {en: "Whenever you lose your last hand card, you may draw one.", zh: 每当最后一张手牌离手，你可以摸一张牌。}
    effects:
      when: lost
      with: {player: you, zone: hand}
      if: {not: you.hand.size}
      optional: true
      usual: true
      do: {draw: 1}

  - id: jieyin
    name: {en: Jieyin, zh: 结姻}
    text:
      en: Once per Play phase, you may discard two hand cards so that you and a wounded man each heal 1.
      zh: 每个出牌阶段一次，你可以弃两张手牌，与一名受伤的男性角色各回复1点体力。
    intent: help
    effects:
      activate: play
      limit: 1
      targets:
        - {cards: hand, choose: 2, as: cards}
        - {players: others, with: {gender: male, wounded: true}, choose: 1}
      do: [{discard: cards}, {heal: 1, to: [you, target]}]

  - id: xiaoji
    name: {en: Xiaoji, zh: 枭姬}
    text: {en: "For each card that leaves your equipment, you may draw two.", zh: 每有一张牌离开你的装备区，你可以摸两张牌。}
    effects:
      when: lost
      with: {player: you, zone: equipment}
      times: event.count
      optional: true
      usual: true
      do: {draw: 2}

  # Qun

  - id: jijiu
    name: {en: Jijiu, zh: 急救}
    text:
      en: Outside your turn, you may use a red card, in hand or equipped, as a Peach.
      zh: 不在自己回合时，你的红色牌，无论手牌还是装备，都可以当【桃】。
    effects:
      convert: {cards: [hand, equipment], with: {color: red}}
      as: peach
      if: {compare: active, is_not: you}

  - id: qingnang
    name: {en: Qingnang, zh: 青囊}
    text:
      en: Once per Play phase, you may discard a hand card to heal anyone by 1.
      zh: 每个出牌阶段一次，你可以弃一张手牌，为一名受伤的角色回复1点体力。
    intent: help
    effects:
      activate: play
      limit: 1
      targets:
        - {cards: hand, choose: 1, as: cards}
        - {players: everyone, where: it.wounded, choose: 1}
      do: [{discard: cards}, {heal: 1, to: target}]

  - id: wushuang
    name: {en: Wushuang, zh: 无双}
    text:
      en: Your Slash takes two Dodges to stop, and your opponent in a Duel needs two Slashes each time.
      zh: 你的【杀】要两张【闪】才能躲开；与你【决斗】的人每次要打出两张【杀】。
    locked: true
    effects:
      - when: targeted
        with: {player: you, card.kind: [slash, duel]}
        priority: 1
        do: {edit: answers, set: 2}
      - when: targeted
        with: {target: you, card.kind: duel}
        priority: 1
        do: {edit: user_answers, set: 2}

  - id: lijian
    name: {en: Lijian, zh: 离间}
    text:
      en: Once per Play phase, you may discard a card to make one man Duel another. It cannot be nullified.
      zh: 每个出牌阶段一次，你可以弃一张牌，让一名男性角色向另一名男性角色发起【决斗】，此决斗不能被无懈。
    intent: harm
    effects:
      activate: play
      limit: 1
      targets:
        - {cards: [hand, equipment], choose: 1, as: cards}
        - players: others
          with: {gender: male}
          choose: 1
          as: user
          label: {en: Who uses the Duel, zh: 发起决斗的角色}
        - players: others
          with: {gender: male}
          where: {can_target: duel, by: user}
          choose: 1
          label: {en: Who must answer first, zh: 先出杀的角色}
      do: [{discard: cards}, {use: duel, by: user, at: target, nullifiable: false}]

  - id: biyue
    name: {en: Biyue, zh: 闭月}
    text: {en: You may draw one in your End phase., zh: 结束阶段你可以摸一张牌。}
    effects: {when: end.start, with: {player: you}, optional: true, usual: true, do: {draw: 1}}

generals:
  - {id: cao_cao, name: {en: Cao Cao, zh: 曹操},
     kingdom: wei, gender: male, hp: 4, skills: [jianxiong, hujia]}
  - {id: sima_yi, name: {en: Sima Yi, zh: 司马懿},
     kingdom: wei, gender: male, hp: 3, skills: [fankui, guicai]}
  - {id: xiahou_dun, name: {en: Xiahou Dun, zh: 夏侯惇},
     kingdom: wei, gender: male, hp: 4, skills: [ganglie]}
  - {id: zhang_liao, name: {en: Zhang Liao, zh: 张辽},
     kingdom: wei, gender: male, hp: 4, skills: [tuxi]}
  - {id: xu_chu, name: {en: Xu Chu, zh: 许褚},
     kingdom: wei, gender: male, hp: 4, skills: [luoyi]}
  - {id: guo_jia, name: {en: Guo Jia, zh: 郭嘉},
     kingdom: wei, gender: male, hp: 3, skills: [tiandu, yiji]}
  - {id: zhen_ji, name: {en: Zhen Ji, zh: 甄姬},
     kingdom: wei, gender: female, hp: 3, skills: [qingguo, luoshen]}
  - {id: liu_bei, name: {en: Liu Bei, zh: 刘备},
     kingdom: shu, gender: male, hp: 4, skills: [rende, jijiang]}
  - {id: guan_yu, name: {en: Guan Yu, zh: 关羽},
     kingdom: shu, gender: male, hp: 4, skills: [wusheng]}
  - {id: zhang_fei, name: {en: Zhang Fei, zh: 张飞},
     kingdom: shu, gender: male, hp: 4, skills: [paoxiao]}
  - {id: zhuge_liang, name: {en: Zhuge Liang, zh: 诸葛亮},
     kingdom: shu, gender: male, hp: 3, skills: [guanxing, kongcheng]}
  - {id: zhao_yun, name: {en: Zhao Yun, zh: 赵云},
     kingdom: shu, gender: male, hp: 4, skills: [longdan]}
  - {id: ma_chao, name: {en: Ma Chao, zh: 马超},
     kingdom: shu, gender: male, hp: 4, skills: [mashu, tieji]}
  - {id: huang_yueying, name: {en: Huang Yueying, zh: 黄月英},
     kingdom: shu, gender: female, hp: 3, skills: [jizhi, qicai]}
  - {id: sun_quan, name: {en: Sun Quan, zh: 孙权},
     kingdom: wu, gender: male, hp: 4, skills: [zhiheng, jiuyuan]}
  - {id: gan_ning, name: {en: Gan Ning, zh: 甘宁},
     kingdom: wu, gender: male, hp: 4, skills: [qixi]}
  - {id: lu_meng, name: {en: Lü Meng, zh: 吕蒙},
     kingdom: wu, gender: male, hp: 4, skills: [keji]}
  - {id: huang_gai, name: {en: Huang Gai, zh: 黄盖},
     kingdom: wu, gender: male, hp: 4, skills: [kurou]}
  - {id: zhou_yu, name: {en: Zhou Yu, zh: 周瑜},
     kingdom: wu, gender: male, hp: 3, skills: [yingzi, fanjian]}
  - {id: da_qiao, name: {en: Da Qiao, zh: 大乔},
     kingdom: wu, gender: female, hp: 3, skills: [guose, liuli]}
  - {id: lu_xun, name: {en: Lu Xun, zh: 陆逊},
     kingdom: wu, gender: male, hp: 3, skills: [qianxun, lianying]}
  - {id: sun_shangxiang, name: {en: Sun Shangxiang, zh: 孙尚香},
     kingdom: wu, gender: female, hp: 3, skills: [jieyin, xiaoji]}
  - {id: hua_tuo, name: {en: Hua Tuo, zh: 华佗},
     kingdom: qun, gender: male, hp: 3, skills: [jijiu, qingnang]}
  - {id: lu_bu, name: {en: Lü Bu, zh: 吕布},
     kingdom: qun, gender: male, hp: 4, skills: [wushuang]}
  - {id: diao_chan, name: {en: Diao Chan, zh: 貂蝉},
     kingdom: qun, gender: female, hp: 3, skills: [lijian, biyue]}
