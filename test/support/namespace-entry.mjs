// The first program in a new network namespace: node namespace-entry.mjs IP PORT SOCKET COMMAND...
// It raises loopback, relays PORT to the test's server on SOCKET, and runs the command.
import { execFileSync, spawn } from "node:child_process";
import { connect, createServer } from "node:net";

const [ip, port, socket, program, ...args] = process.argv.slice(2);
execFileSync(ip, ["link", "set", "lo", "up"]);
const relay = createServer((client) => {
  const server = connect(socket);
  client.pipe(server).pipe(client);
  client.on("error", () => server.destroy());
  server.on("error", () => client.destroy());
});
relay.listen(Number(port), "127.0.0.1", () => {
  spawn(program, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1));
});
