// Both games' rules for boardgame.io, which its server and its clients share.
const turn = { minMoves: 1, maxMoves: 1 };
const CARDS = Array.from({ length: 108 }, (_, id) => ({
  id,
  suit: "SHDC"[id % 4],
  rank: (id % 13) + 1,
}));

exports.relay = {
  name: "relay",
  setup: () => ({ moves: 0, last: "" }),
  moves: {
    act: {
      client: false,
      move: ({ G }, text) => {
        G.moves++;
        G.last = text;
      },
    },
  },
  turn,
  disableUndo: true,
};

exports.hands = {
  name: "hands",
  setup: ({ ctx, random }) => {
    const deck = random.Shuffle(CARDS);
    const hands = ctx.playOrder.map(() => deck.splice(0, 6));
    return { moves: 0, deck, hands, discard: [], scores: hands.map(() => 0) };
  },
  moves: {
    act: {
      client: false,
      move: ({ G, playerID, random }, id) => {
        const hand = G.hands[playerID];
        const [card] = hand.splice(
          hand.findIndex((held) => held.id === id),
          1,
        );
        G.discard.push(card);
        G.scores[playerID] += card.rank;
        if (!G.deck.length) G.deck = random.Shuffle(G.discard.splice(0));
        hand.push(G.deck.pop());
        G.moves++;
      },
    },
  },
  playerView: ({ G: { deck, hands, ...open }, playerID }) => ({
    ...open,
    deck: deck.length,
    hand: hands[playerID],
  }),
  turn,
  disableUndo: true,
};
