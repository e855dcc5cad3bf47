# A stranger's package with its own nature, mark and piles, and a general with our hardest skills.
id: magpie
name: Magpie
needs: [generals, maneuvering, wind, fire]

natures:
  - {id: frost, name: {en: frost, zh: 冰霜}}
marks:
  - {id: feather, name: {en: Feather, zh: 羽}, text: It tickles., sign: 羽}
zones:
  - {id: nest, name: {en: nest, zh: 巢}, seen_by: owner}
  - {id: hoard, name: {en: hoard, zh: 宝库}, shared: true}

skills:
  - id: stage
    name: {en: Stage, zh: 布置}
    text: Set the table as the tests need it.
    effects:
      activate: play
      limited: true
      do:
        - {move: {cards: hand, of: everyone}, to: draw_pile}
        - move:
            - {cards: draw_pile, with: {kind: iron_chain}, top: 2}
            - {cards: draw_pile, with: {kind: guding_blade}, top: 1}
            - {cards: draw_pile, with: {kind: fire_attack}, top: 1}
            - {cards: draw_pile, with: {kind: analeptic}, top: 1}
          to: hand
        - {move: {cards: draw_pile, with: {kind: peach}, top: 1}, to: nest}
        - {move: {cards: draw_pile, with: {kind: vine_armor}, top: 2}, to: hoard}
        - for_each: others
          as: guest
          do:
            - {move: {cards: draw_pile, with: {kind: dodge}, top: 2}, to: hand, of: guest}
            - {move: {cards: draw_pile, top: 1}, to: nest, of: guest}
            - {counter: feather, to: guest, amount: 3}
            - {turn_over: guest}
            - {damage: 1, to: guest, nature: frost}

generals:
  - {id: magpie, name: {en: Magpie, zh: 喜鹊}, kingdom: qun, gender: female, hp: 4,
     skills: [stage, guhuo, tianyi, qiangxi, xueyi]}
  - {id: first_guest, name: {en: First Guest, zh: 甲}, gender: male, hp: 4, skills: [mashu]}
  - {id: second_guest, name: {en: Second Guest, zh: 乙}, gender: male, hp: 4, skills: [mashu]}
  - {id: third_guest, name: {en: Third Guest, zh: 丙}, gender: male, hp: 4, skills: [mashu]}
