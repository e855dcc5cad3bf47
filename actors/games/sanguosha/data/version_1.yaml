# The standard cards and skills that tables of version 1 play otherwise. This is no package.
cards:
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
      optional: true
      targets: {cards: [hand, equipment], except: self, choose: 2, as: cards}
      do: [{discard: cards}, {edit: forced, set: true}]

skills:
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
        - move:
            cards: viewing
            choose: you.viewing.size
            ordered: true
            as: bottom
            label: {en: "Order the rest for the bottom, the lowest last", zh: 排列放在牌堆底的牌，后选的在下}
          to: draw_pile
          reason: bottom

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
        - {move: {cards: hand, random: 1}, to: hand, of: target, reason: give, as: gift}
        - {reveal: gift}
        - {if: {compare: gift.suit, is_not: named}, then: {damage: 1, to: target}}
