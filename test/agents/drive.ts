// Runs turns of one agent and prints the replies. The tests start it inside the harness's namespace.
import { createAgent } from "../../src/agents/drivers.js";

const { spec, turns } = JSON.parse(process.argv[2] ?? "");
const replies = [];
for (const turn of turns) {
  const session = turn.resume ? replies.at(-1)?.session : undefined;
  replies.push(await createAgent(spec).run({ cwd: process.cwd(), access: "edit", session, ...turn }));
}
console.log(JSON.stringify(replies));
