# A general who is always offered to the lord, and who sets the table as the tests need it.
id: polymath
name: {en: Polymath, zh: 通才}
needs: [generals, equipment]

skills:
  - id: stage
    name: {en: Stage, zh: 布置}
    text: {en: Take one of each card. Each other gets a weapon and a Slash., zh: 每种牌各拿一张，其他人各得一件武器和一张【杀】。}
    effects:
      activate: play
      limit: 1
      do:
        - {move: {cards: hand, of: everyone}, to: draw_pile}
        - move:
            - {cards: draw_pile, with: {kind: slash}, top: 1}
            - {cards: draw_pile, with: {kind: dodge}, top: 1}
            - {cards: draw_pile, with: {kind: dismantle}, top: 1}
            - {cards: draw_pile, with: {kind: harvest}, top: 1}
            - {cards: draw_pile, with: {kind: borrowed_sword}, top: 1}
            - {cards: draw_pile, with: {kind: serpent_spear}, top: 1}
            - {cards: draw_pile, with: {kind: duel}, top: 1}
          to: hand
        - for_each: others
          as: guest
          do:
            - {move: {cards: draw_pile, with: {kind: slash}, top: 1}, to: hand, of: guest}
            - {move: {cards: draw_pile, with: {subtype: weapon}, top: 1}, to: equipment, of: guest}

generals:
  - {id: polymath, name: {en: Polymath, zh: 通才}, kingdom: jin, gender: female, hp: 7,
     skills: [stage, guanxing, yiji, longdan, lijian, jiuyuan]}
  - {id: first_guest, name: {en: First Guest, zh: 甲}, gender: male, hp: 4, skills: [mashu]}
  - {id: second_guest, name: {en: Second Guest, zh: 乙}, gender: male, hp: 4, skills: [mashu]}
  - {id: third_guest, name: {en: Third Guest, zh: 丙}, gender: male, hp: 4, skills: [mashu]}
