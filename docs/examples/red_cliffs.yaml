# A package for Sanguosha. Serve it with: teahouse serve --package red_cliffs.yaml
id: red_cliffs
name: {en: Red Cliffs, zh: 赤壁}
operations: red_cliffs.py

cards:
  - id: straw_boats
    name: {en: Straw Boats, zh: 草船借箭}
    text:
      en: Everyone with more hand cards than you plays a Slash, or you draw one.
      zh: 手牌比你多的角色依次打出一张【杀】，否则你摸一张牌。
    type: trick
    subtypes: instant
    intent: help
    targets: {players: others, where: {compare: it.hand.size, above: you.hand.size}}
    resolve: {request: slash, from: target, else: {draw: 1}}

deck:
  straw_boats: [♥6, ♣9]

skills:
  - id: parley
    name: {en: Parley, zh: 斡旋}
    text:
      en: Once per Play phase, you may lose 1 HP to exchange hands with someone who has more cards.
      zh: 每个出牌阶段一次，你可以失去1点体力，与一名手牌比你多的角色交换手牌。
    intent: harm
    effects:
      activate: play
      limit: 1
      if: {compare: you.hp, above: 1}
      targets: {players: others, where: {compare: it.hand.size, above: you.hand.size}, choose: 1}
      do: [{lose_hp: 1}, {swap_hands: target}]

generals:
  - {id: lu_su, name: {en: Lu Su, zh: 鲁肃}, kingdom: wu, gender: male, hp: 3, skills: [parley]}
