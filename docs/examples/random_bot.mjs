// Plays any game from its prompts alone: node random_bot.mjs URL GAME [TABLE]
const [url = "ws://127.0.0.1:8765/ws", game = "ghost", table] = process.argv.slice(2);

const socket = new WebSocket(url);
const send = (message) => socket.send(JSON.stringify(message));
const below = (limit) => Math.floor(Math.random() * limit);
let seat, prompt, ended;

function fill(input) {
  if (input.kind === "text") return "hmm".padEnd(input.min, ".").slice(0, input.max);
  const ids = input.from.map((item) => item.id);
  const count = input.min + below(Math.min(input.max, ids.length) - input.min + 1);
  return Array.from({ length: count }, () => ids.splice(below(ids.length), 1)[0]);
}

function answer() {
  const option = prompt.options[below(prompt.options.length)];
  const inputs = Object.fromEntries(option.inputs.map((input) => [input.name, fill(input)]));
  send({ type: "answer", prompt: prompt.id, option: option.id, inputs });
}

function fail(reason) {
  console.error(reason);
  process.exit(1);
}

socket.onopen = () => send({ type: "hello", protocol: 1, name: "Node" });
socket.onerror = () => fail(`Cannot reach ${url}.`);
socket.onclose = ({ code }) => ended || fail(`The connection closed with code ${code}.`);
socket.onmessage = ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "welcome") send(table ? { type: "join", table } : { type: "match", game });
  if (message.type === "joined") seat = message.seat;
  if (message.type === "redirect") fail(`That table is at ${message.url}.`);
  if (message.type === "left") fail(`No longer at the table: ${message.reason}.`);
  if (message.type === "error") {
    // A text's content can be refused, and a prompt can close while the answer is on its way.
    if (message.code === "illegal_answer") prompt && answer();
    else if (message.code !== "stale_prompt") fail(message.message);
    return;
  }
  if ("prompt" in message) prompt = message.prompt;
  if (message.prompt) answer();
  for (const event of message.events ?? []) {
    if (event.label) console.log(event.label);
    if (event.type === "ended") {
      ended = true;
      console.log(event.winners.includes(seat) ? "I won." : "I did not win.");
      socket.close();
    }
  }
};
