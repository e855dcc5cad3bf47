// Both games on boardgame.io with its in-memory store.
const { Server } = require("boardgame.io/server");

const server = Server({ games: Object.values(require("./bgio_game.cjs")), origins: [] });
const listen = server.app.server.listen.bind(server.app.server);
server.app.server.listen = (port, done) => listen(port, "127.0.0.1", done);
server.run(+process.argv[2]);
