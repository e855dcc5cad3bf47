// Plays a game against one server and prints its cost as JSON.
// usage: node drive.cjs KIND GAME PORT SERVER_PID TABLES ACTIONS_PER_TABLE THINK_MS
const fs = require("node:fs");
const WebSocket = require("ws");

const [kind, game, ...numbers] = process.argv.slice(2);
const [port, pid, tableCount, actions, thinkMs] = numbers.map(Number);
const host = `127.0.0.1:${port}`;
const SEATS = 9;
const TEXT = "it is something that you see every day";

// The server leads its own process group, so its helper processes count too.
function usage() {
  const total = { cpuUs: 0, rssKb: 0 };
  for (const entry of fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    let fields;
    try {
      fields = fs.readFileSync(`/proc/${entry}/stat`, "utf8").split(") ").pop().split(" ");
    } catch {
      continue;
    }
    if (+fields[2] !== pid) continue;
    // A tick is 10 ms, and a page is 4 KB.
    total.cpuUs += (+fields[11] + +fields[12]) * 1e4;
    total.rssKb += fields[21] * 4;
  }
  return total;
}

// Each adapter seats one client, calls heard(nextSeat) for every move, and returns its act().
const adapters = {
  async ws(table, _seat, heard) {
    const socket = new WebSocket(`ws://${host}/${table.index}`);
    await new Promise((resolve) => socket.once("message", resolve));
    socket.on("message", (raw) => heard(JSON.parse(raw).next));
    return () => socket.send(JSON.stringify({ text: TEXT }));
  },

  async colyseus(table, seat, heard) {
    const client = new (require("@colyseus/sdk").Client)(`ws://${host}`);
    const room = seat ? await client.joinById(table.id) : await client.create(game);
    table.id = room.roomId;
    if (game === "relay") {
      room.onMessage("spoke", ({ next }) => heard(next));
      return () => room.send("act", { text: TEXT });
    }
    let moves = 0;
    await new Promise((resolve) =>
      room.onStateChange((state) => {
        resolve();
        if (state.moves > moves) {
          moves = state.moves;
          heard(moves % SEATS);
        }
      }),
    );
    return () => room.send("act", { id: +room.state.seats[seat].hand.keys().next().value });
  },

  async bgio(table, seat, heard) {
    const socketOpts = { transports: ["websocket"], forceNew: true };
    const client = require("boardgame.io/client").Client({
      game: require("./bgio_game.cjs")[game],
      numPlayers: SEATS,
      debug: false,
      matchID: `m${table.index}`,
      playerID: `${seat}`,
      multiplayer: require("boardgame.io/multiplayer").SocketIO({ server: host, socketOpts }),
    });
    let moves = 0;
    await new Promise((resolve) => {
      client.subscribe((state) => {
        if (!state) return;
        resolve();
        if (state.G.moves > moves) {
          moves = state.G.moves;
          heard(+state.ctx.currentPlayer);
        }
      });
      client.start();
    });
    return () => client.moves.act(game === "relay" ? TEXT : client.getState().G.hand[0].id);
  },

  async teahouse(table, seat, heard) {
    const socket = new WebSocket(`ws://${host}/ws`);
    const send = (message) => socket.send(JSON.stringify(message));
    let prompt, prompted;
    const firstPrompt = new Promise((resolve) => {
      prompted = resolve;
    });
    if (seat === 0) table.started = firstPrompt;
    await new Promise((joined) => {
      socket.on("open", () =>
        send({ type: "hello", protocol: 1, name: `p${table.index}s${seat}` }),
      );
      socket.on("message", (raw) => {
        const message = JSON.parse(raw);
        if (message.type === "error") throw new Error(`${raw}`);
        if (message.prompt) {
          prompt = message.prompt;
          prompted();
        }
        if (message.type === "created") table.id = message.table;
        if (message.type === "welcome" && seat === 0) {
          send({
            type: "create",
            game,
            seats: SEATS,
            turn_seconds: 3600,
            options: { turns: actions + 1 },
          });
        } else if (message.type === "welcome" || message.type === "created") {
          send({ type: "join", table: table.id, seat });
        }
        if (message.type === "joined") joined();
        for (const event of message.events ?? [])
          if (["spoke", "played"].includes(event.type)) heard((event.seat + 1) % SEATS);
      });
    });
    return () => {
      const [option] = prompt.options;
      const inputs = game === "relay" ? { text: TEXT } : { card: [option.inputs[0].from[0].id] };
      send({ type: "answer", prompt: prompt.id, option: option.id, inputs });
    };
  },
};

async function main() {
  const idle = usage();
  const latencies = [];
  const tables = [];
  let deliveries = 0,
    finish;
  const finished = new Promise((resolve) => {
    finish = resolve;
  });

  for (let index = 0; index < tableCount; index++) {
    const table = { index, moves: [], done: 0 };
    table.act = (seat) => {
      table.sentAt = performance.now();
      table.moves[seat]();
    };
    for (let seat = 0; seat < SEATS; seat++) {
      table.moves.push(
        await adapters[kind](table, seat, (next) => {
          if (next === seat) {
            latencies.push(performance.now() - table.sentAt);
            if (++table.done < actions) {
              if (thinkMs) setTimeout(table.act, 2 * thinkMs * Math.random(), seat);
              else table.act(seat);
            }
          }
          // The run ends only when every seat has heard every move.
          if (++deliveries === tableCount * actions * SEATS) finish();
        }),
      );
    }
    await table.started;
    tables.push(table);
  }

  const seated = usage();
  const start = performance.now();
  for (const table of tables) setTimeout(table.act, thinkMs * Math.random(), 0);
  await finished;
  const seconds = (performance.now() - start) / 1e3;
  const end = usage();
  latencies.sort((a, b) => a - b);
  console.log(
    JSON.stringify({
      cpu_us_per_action: (end.cpuUs - seated.cpuUs) / latencies.length,
      actions_per_s: latencies.length / seconds,
      p50_ms: latencies[latencies.length >> 1],
      p99_ms: latencies[Math.floor(latencies.length * 0.99)],
      kb_per_seat: (end.rssKb - idle.rssKb) / tableCount / SEATS,
      rss_mb: end.rssKb / 1024,
    }),
  );
  process.exit(0);
}

main();
