// Both games on Colyseus, with no storage: relay by plain broadcasts, hands by synchronised state.
import { Room, Server } from "@colyseus/core";
import { StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

class Relay extends Room {
  maxClients = 9;
  turn = 0;
  seats = new Map();

  onCreate() {
    this.onMessage("act", (client, { text }) => {
      const seat = this.seats.get(client.sessionId);
      if (seat !== this.turn) return;
      this.turn = (seat + 1) % 9;
      this.broadcast("spoke", { seat, text, next: this.turn });
    });
  }

  onJoin(client) {
    this.seats.set(client.sessionId, this.seats.size);
  }
}

const Card = schema({ id: t.uint8(), suit: t.string(), rank: t.uint8() }, "Card");
const Seat = schema({ score: t.uint16(), hand: t.map(Card).view() }, "Seat");
const State = schema(
  { moves: t.uint16(), deck: t.uint8(), discard: t.array(Card), seats: t.array(Seat) },
  "State",
);
const card = (id) => new Card({ id, suit: "SHDC"[id % 4], rank: (id % 13) + 1 });
const shuffled = (ids) =>
  ids
    .map((id) => [Math.random(), id])
    .sort((a, b) => a[0] - b[0])
    .map(([, id]) => id);

class Hands extends Room {
  maxClients = 9;
  patchRate = null;
  deck = shuffled([...Array(108).keys()]);

  onCreate() {
    this.state = new State({ moves: 0 });
    this.onMessage("act", (client, { id }) => {
      const { state } = this,
        seat = state.seats[state.moves % 9];
      if (client.userData !== seat || !seat.hand.delete(`${id}`)) return;
      state.discard.push(card(id));
      seat.score += (id % 13) + 1;
      if (!this.deck.length) {
        this.deck = shuffled(state.discard.map((each) => each.id));
        state.discard.clear();
      }
      this.draw(client);
      state.moves++;
      this.broadcastPatch();
    });
  }

  onJoin(client) {
    client.userData = new Seat({ score: 0 });
    this.state.seats.push(client.userData);
    client.view = new StateView();
    client.view.add(client.userData);
    for (let n = 0; n < 6; n++) this.draw(client);
    this.broadcastPatch();
  }

  draw(client) {
    const drawn = card(this.deck.pop());
    client.userData.hand.set(`${drawn.id}`, drawn);
    client.view.add(drawn);
    this.state.deck = this.deck.length;
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 0 }), greet: false });
server.define("relay", Relay);
server.define("hands", Hands);
await server.listen(+process.argv[2], "127.0.0.1");
