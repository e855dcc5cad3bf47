// Relay on bare `ws`: no framework and no storage, so nearly all its cost is socket writes.
const { WebSocketServer } = require("ws");

const tables = new Map();
new WebSocketServer({ host: "127.0.0.1", port: +process.argv[2] }).on(
  "connection",
  (socket, request) => {
    if (!tables.has(request.url)) tables.set(request.url, { seats: [], turn: 0 });
    const table = tables.get(request.url);
    const seat = table.seats.push(socket) - 1;
    socket.send(JSON.stringify({ seat }));
    socket.on("error", () => {});
    socket.on("message", (raw) => {
      if (seat !== table.turn) return;
      table.turn = (seat + 1) % 9;
      const frame = JSON.stringify({
        type: "spoke",
        seat,
        text: JSON.parse(raw).text,
        next: table.turn,
      });
      for (const listener of table.seats) listener.send(frame);
    });
  },
);
