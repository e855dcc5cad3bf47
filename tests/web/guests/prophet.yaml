# A lord with Huangtian, and a Qun general with Kanpo.
id: prophet
name: Prophet
needs: [wind, fire]

skills:
  - id: arrange
    name: {en: Arrange, zh: 布置}
    text: Set the table as the tests need it.
    effects:
      activate: play
      limited: true
      do:
        - {move: {cards: hand, of: everyone}, to: draw_pile}
        - {move: {cards: draw_pile, with: {kind: something_from_nothing}, top: 1}, to: hand}
        - move:
            - {cards: draw_pile, with: {kind: dodge}, top: 1}
            - {cards: draw_pile, with: {kind: slash, color: black}, top: 1}
            - {cards: draw_pile, with: {kind: duel, color: black}, top: 1}
          to: hand
          of: others

generals:
  - {id: prophet, name: {en: Prophet, zh: 天师}, kingdom: qun, gender: male, hp: 4,
     skills: [arrange, huangtian]}
  - {id: disciple, name: {en: Disciple, zh: 门徒}, kingdom: qun, gender: male, hp: 4, skills: [kanpo]}
