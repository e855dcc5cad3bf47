cards:
  - name: {en: Tea Newt, zh: 茶蝾螈}
    type: creature
    subtypes: beast
    cost: 2
    power: 1
    toughness: 3
    effects:
      - when: summon
        with: {player: you, card.subtype: beast}
        do: {change: life, by: 2}

decks:
  - name: Newt Pond
    cards:
      - 3x Tea Newt
      - 3x Moss Cub
      - 3x Bamboo Rat
      - 3x Mud Ox
      - 3x Burr Hog
      - 3x Old Macaque
      - 3x Porcelain Tiger
      - 3x Lock Horns
      - 3x Spring Rain
      - 3x Scald
