# A card with two uses, and so many copies of it that every hand has one.
id: recast
name: Recast
cards:
  - id: iron
    name: Iron
    text: Use it on someone, or recast it.
    type: trick
    subtypes: instant
    targets: {players: others, choose: 1}
    resolve: {damage: 1, to: target}
    effects: {activate: play, in: hand, do: [{discard: self}, {draw: 1}]}
deck:
  iron: [♠A, ♠2, ♠3, ♠4, ♠5, ♠6, ♠7, ♠8, ♠9, ♠10, ♠J, ♠Q, ♠K,
         ♣A, ♣2, ♣3, ♣4, ♣5, ♣6, ♣7, ♣8, ♣9, ♣10, ♣J, ♣Q, ♣K]
