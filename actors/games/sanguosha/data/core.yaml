id: core
name: {en: Basic cards, zh: 基本牌}

cards:
  - id: slash
    name: {en: Slash, zh: 杀}
    text:
      en: Once per Play phase. Someone in your attack range takes 1 damage unless he uses a Dodge.
      zh: 每个出牌阶段限一张。攻击范围内的一名其他角色若不使用【闪】，就受到1点伤害。
    type: basic
    intent: harm
    targets: {players: others, choose: 1}
    reach: attack
    per_phase: 1
    resolve:
      - if: {not: event.unanswerable}
        then:
          request: dodge
          from: target
          to: use
          times: event.answers
          then: [{bind: dodged, to: true}, {signal: dodged}]
      - if: {any: [{not: dodged}, event.forced]}
        then: {damage: 1, to: target}

  - id: dodge
    name: {en: Dodge, zh: 闪}
    text:
      en: Only when called for. It cancels a Slash against you.
      zh: 只在需要时使用或打出，可以躲开对你的【杀】。
    type: basic

  - id: peach
    name: {en: Peach, zh: 桃}
    text:
      en: Heal 1 in your Play phase, or heal anyone who is dying by 1.
      zh: 在出牌阶段为自己回复1点体力，或为任何濒死的角色回复1点体力。
    type: basic
    intent: help
    targets: {among: you, where: it.wounded}
    resolve: {heal: 1, to: target}

deck:
  slash: [♠7, ♠8, ♠8, ♠9, ♠9, ♠10, ♠10, ♥10, ♥10, ♥J, ♣2, ♣3, ♣4, ♣5, ♣6, ♣7, ♣8, ♣8, ♣9, ♣9,
          ♣10, ♣10, ♣J, ♣J, ♦6, ♦7, ♦8, ♦9, ♦10, ♦K]
  dodge: [♥2, ♥2, ♥K, ♦2, ♦2, ♦3, ♦4, ♦5, ♦6, ♦7, ♦8, ♦9, ♦10, ♦J, ♦J]
  peach: [♥3, ♥4, ♥6, ♥7, ♥8, ♥9, ♥Q, ♦Q]
