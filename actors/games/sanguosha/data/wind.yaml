id: wind
name: {en: Wind generals, zh: 风包武将}
needs: [maneuvering]

zones:
  - {id: scars, name: {en: scars, zh: 创}}

marks:
  - id: guhuo_spent
    name: {en: Guhuo spent, zh: 已蛊惑}
    text: {en: He cannot use Guhuo again this turn., zh: 本回合他不能再发动【蛊惑】。}
    sign: 惑
    quiet: true

skills:
  - id: shensu
    name: {en: Shensu, zh: 神速}
    text:
      en: You may skip your Judgement and Draw phases, and you may discard an equipment card to skip your Play phase. Each gives you a Slash at any distance.
      zh: 你可以跳过判定和摸牌阶段，也可以弃一张装备牌并跳过出牌阶段；每选一项，就算你使用了一张不限距离的【杀】。
    intent: harm
    effects:
      - before: judgement.phase
        with: {player: you}
        priority: -1
        optional: true
        label: {en: "Shensu: skip your Judgement and Draw phases to Slash someone?", zh: 神速：是否跳过判定和摸牌阶段，视为使用【杀】？}
        targets: {players: others, where: {can_target: slash, any_range: true}, choose: 1}
        do:
          - {cancel: event}
          - grant: you
            until: turn
            effects: {before: draw.phase, with: {player: you}, quiet: true, do: {cancel: event}}
          - {use: slash, at: target}
      - before: play.phase
        with: {player: you}
        if: {exists: {players: others, where: {can_target: slash, any_range: true}}}
        # Whatever else skips the phase goes first, and leaves nothing to give up.
        priority: -1
        optional: true
        label: {en: "Shensu: discard an equipment card and skip your Play phase to Slash someone?", zh: 神速：是否弃一张装备牌并跳过出牌阶段，视为使用【杀】？}
        targets:
          - {cards: [hand, equipment], with: {type: equipment}, choose: 1, as: cards}
          - {players: others, where: {can_target: slash, any_range: true}, choose: 1}
        do: [{cancel: event}, {discard: cards}, {use: slash, at: target}]

  - id: jushou
    name: {en: Jushou, zh: 据守}
    text:
      en: In your End phase you may draw three and turn over, which costs you your next turn.
      zh: 结束阶段你可以摸三张牌，然后翻面，下个回合便不能行动。
    effects:
      when: end.start
      with: {player: you}
      optional: true
      do: [{draw: 3}, {turn_over: you}]

  - id: liegong
    name: {en: Liegong, zh: 烈弓}
    text:
      en: In your Play phase, you may deny a Dodge to your Slash's target if his hand size is at least your HP, or at most your attack range.
      zh: 出牌阶段，若你的【杀】的目标手牌数不少于你的体力值，或不多于你的攻击范围，你可以令他无法闪避。
    effects:
      when: targeted
      with: {player: you, card.kind: slash, phase: play}
      if: {compare: active, is: you}
      # Unlike an `if`, this is read only when its turn comes, so Double Swords may go first.
      times:
        count:
          among: event.target
          where:
            any:
              - {compare: it.hand.size, at_least: you.hp}
              - {compare: it.hand.size, at_most: you.range}
      optional: true
      usual: true
      do: {edit: unanswerable, set: true}

  - id: kuanggu
    name: {en: Kuanggu, zh: 狂骨}
    text:
      en: Heal 1 for each point of damage that you deal within distance 1.
      zh: 你对距离1以内的角色每造成1点伤害，就回复1点体力。
    locked: true
    effects:
      # The distance counts as it was when the blow fell, before anyone died of it.
      - when: damage.landed
        with: {source: you}
        if: {compare: {query: distance, of: you, given: {to: event.target}}, at_most: 1}
        priority: 1
        quiet: true
        do: {edit: close, set: true}
      - when: damage
        with: {source: you}
        if: [event.close, you.wounded]
        priority: 5
        do: {heal: event.amount}

  - id: tianxiang
    name: {en: Tianxiang, zh: 天香}
    text:
      en: When you would take damage, you may discard a heart from your hand to move it to another. He then draws one for each HP that he lacks.
      zh: 即将受伤时，你可以弃一张红桃手牌，让一名其他角色替你承受；之后他每少1点体力就摸一张牌。
    intent: harm
    effects:
      before: damage
      with: {target: you}
      priority: -10
      optional: true
      targets:
        - {cards: hand, with: {suit: heart}, choose: 1, as: cards}
        - {players: others, choose: 1}
      do:
        - {cancel: event}
        - {discard: cards}
        - {damage: event.amount, to: target, like: event}
        - {draw: {difference: [target.max_hp, target.hp]}, by: target}

  - id: hongyan
    name: {en: Hongyan, zh: 红颜}
    text:
      en: Your spades count as hearts, in your hand, equipment and judgements.
      zh: 你的黑桃牌，包括手牌、装备和判定牌，都算作红桃。
    locked: true
    effects: {modify: suit, if: {matches: event, with: {suit: spade}}, set: {word: heart}}

  - id: buqu
    name: {en: Buqu, zh: 不屈}
    text:
      en: When you are dying, turn up a card. If none of your scars has its rank, it becomes one, and you return to 1 HP. With any scars, their number is your hand limit.
      zh: 你濒死时亮出牌堆顶的一张牌：点数若与你的“创”都不同，它也成为“创”，你回复至1点体力。有“创”时，你的手牌上限等于“创”的张数。
    locked: true
    effects:
      - when: dying.asked
        with: {player: you, target: you}
        do:
          - {move: {cards: draw_pile, top: 1}, to: resolving, reason: show, as: wound}
          - if: {exists: {cards: scars, where: {compare: it.rank, is: wound.rank}}}
            then: {discard: wound}
            else: [{move: wound, to: scars, reason: buqu}, {heal: {difference: [1, you.hp]}}]
      - {modify: hand_limit, if: you.scars.size, set: you.scars.size}

  - id: fenji
    name: {en: Fenji, zh: 奋激}
    text:
      en: After someone's hand card is taken or discarded by another, you may lose 1 HP so that he draws two.
      zh: 一名角色的手牌被别人拿走或弃掉后，你可以失去1点体力，让他摸两张牌。
    intent: help
    effects:
      when: lost
      with: {zone: hand}
      if: [event.by, event.player.present]
      # Skills that answer an empty hand go first, or the cards drawn here would forestall them.
      priority: -1
      optional: true
      targets: {among: event.player}
      do: [{lose_hp: 1}, {draw: 2, by: target}]

  - id: leiji
    name: {en: Leiji, zh: 雷击}
    text:
      en: Whenever you use or play a Dodge, you may make anyone judge. On a spade you deal him 2 thunder damage.
      zh: 每当你使用或打出【闪】，可以让一名角色判定：黑桃则受到你造成的2点雷电伤害。
    intent: harm
    effects:
      - when: use
        with: {player: you, card.kind: dodge}
        optional: true
        targets: {players: everyone, choose: 1}
        do:
          - {judge: target, hits_on: {suit: spade}, as: result}
          - {if: {matches: result, with: {suit: spade}}, then: {damage: 2, to: target, nature: thunder}}
      - when: play
        with: {player: you, card.kind: dodge}
        optional: true
        targets: {players: everyone, choose: 1}
        do:
          - {judge: target, hits_on: {suit: spade}, as: result}
          - {if: {matches: result, with: {suit: spade}}, then: {damage: 2, to: target, nature: thunder}}

  - id: guidao
    name: {en: Guidao, zh: 鬼道}
    text:
      en: In anyone's judgement, you may play a black card, in hand or equipped, in exchange for the judgement card.
      zh: 任何人判定时，你可以打出一张黑色的手牌或装备牌换下判定牌，并把换下的牌收入手中。
    effects:
      when: judging
      optional: true
      targets:
        cards: [hand, equipment]
        with: {color: black}
        # Not the piece of equipment that you are judging for.
        except: {cards: equipment, where: [{compare: event.player, is: you}, {compare: it.own_kind, is: event.reason}]}
        choose: 1
        as: cards
      do:
        - {move: cards, to: resolving, reason: retrial, as: new}
        - {move: event.card, to: hand, reason: gain}
        - {edit: card, set: new}

  - id: huangtian
    name: {en: Huangtian, zh: 黄天}
    text:
      en: Once in his Play phase, each other Qun character may give you a Dodge or a Lightning, face up.
      zh: 其他群雄角色在各自的出牌阶段限一次，可以把一张【闪】或【闪电】亮出并交给你。
    lord: true
    intent: help
    effects:
      activate: play
      by: {players: others, with: {kingdom: qun}}
      limit: 1
      targets:
        - {cards: hand, with: {kind: [dodge, lightning]}, choose: 1, as: cards}
        - {among: self}
      do: [{reveal: cards}, {move: cards, to: hand, of: target, reason: give}]

  - id: guhuo
    name: {en: Guhuo, zh: 蛊惑}
    text:
      en: Once in each turn, you may use or play any hand card face down, as a basic card or instant trick. If it is challenged and false, it is lost. If it is true, the challenger gains Chanyuan.
      zh: 每个回合限一次，你可以扣下任意一张手牌，当作一种基本牌或非延时锦囊使用或打出。若被质疑：是假的则作废，是真的则质疑者获得【缠怨】。
    effects:
      - declare: you.hand
        naming: [basic, instant]
        if: {not: {counters: guhuo_spent}}
      - before: declare
        with: {player: you, skill: guhuo}
        quiet: true
        do:
          - {counter: guhuo_spent, until: turn}
          - poll: {players: others, where: {not: {counters: chanyuan, of: it}}}
            label: {en: Challenge, zh: 质疑}
            as: challenger
          - {reveal: event.card.cards}
          - if: challenger
            then:
              if: event.truthful
              then: {grant: challenger, keyword: chanyuan}
              else: {cancel: event}

  - id: chanyuan
    name: {en: Chanyuan, zh: 缠怨}
    text:
      en: You cannot challenge Guhuo. While you have exactly 1 HP, your general's skills do nothing.
      zh: 你不能质疑【蛊惑】。体力值恰为1时，你的武将技能全部失效。
    locked: true
    effects: {modify: switched_off, if: [event.innate, {compare: you.hp, is: 1}], set: true}

generals:
  - {id: xiahou_yuan, name: {en: Xiahou Yuan, zh: 夏侯渊},
     kingdom: wei, gender: male, hp: 4, skills: [shensu]}
  - {id: cao_ren, name: {en: Cao Ren, zh: 曹仁},
     kingdom: wei, gender: male, hp: 4, skills: [jushou]}
  - {id: huang_zhong, name: {en: Huang Zhong, zh: 黄忠},
     kingdom: shu, gender: male, hp: 4, skills: [liegong]}
  - {id: wei_yan, name: {en: Wei Yan, zh: 魏延},
     kingdom: shu, gender: male, hp: 4, skills: [kuanggu]}
  - {id: xiao_qiao, name: {en: Xiao Qiao, zh: 小乔},
     kingdom: wu, gender: female, hp: 3, skills: [tianxiang, hongyan]}
  - {id: zhou_tai, name: {en: Zhou Tai, zh: 周泰},
     kingdom: wu, gender: male, hp: 4, skills: [buqu, fenji]}
  - {id: zhang_jiao, name: {en: Zhang Jiao, zh: 张角},
     kingdom: qun, gender: male, hp: 3, skills: [leiji, guidao, huangtian]}
  - {id: yu_ji, name: {en: Yu Ji, zh: 于吉},
     kingdom: qun, gender: male, hp: 3, skills: [guhuo]}
