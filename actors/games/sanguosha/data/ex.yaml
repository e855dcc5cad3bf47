id: ex
name: {en: EX cards, zh: EX 牌}
needs: tricks

cards:
  - id: ice_sword
    name: {en: Ice Sword, zh: 寒冰剑}
    text:
      en: When your Slash would deal damage, you may instead discard two of its target's cards, one after the other.
      zh: 你的【杀】即将造成伤害时，可以不造成伤害，改为先后弃掉目标的两张牌。
    type: equipment
    subtypes: weapon
    range: 2
    effects:
      before: damage
      with: {source: you, card.kind: slash}
      if: [{not: event.indirect}, {exists: [event.target.hand, event.target.equipment]}]
      optional: true
      do:
        - {cancel: event}
        - repeat: 2
          do:
            discard:
              cards: [hand, equipment]
              of: event.target
              choose: 1
              label: {en: Choose a card to discard, zh: 选择要弃置的牌}

  - id: renwang_shield
    name: {en: Renwang Shield, zh: 仁王盾}
    text: {en: Black Slashes have no effect on you., zh: 黑色的【杀】伤不到你。}
    type: equipment
    subtypes: armor
    effects:
      before: effect
      with: {target: you, card.kind: slash, card.color: black}
      do: {cancel: event}

deck:
  nullification: [♦Q]
  lightning: [♥Q]
  ice_sword: [♠2]
  renwang_shield: [♣2]
