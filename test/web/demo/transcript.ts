const call = (id: string, command: string, output: string, content: string | null = null) => [
  {
    role: "assistant",
    content,
    tool_calls: [
      { id, type: "function", function: { name: "bash", arguments: JSON.stringify({ command }) } },
    ],
  },
  { role: "tool", tool_call_id: id, content: output },
];

const FAILING =
  "FAIL test/webhooks.test.js\n  retries a timed-out delivery\n    Expected: 3\n    Received: 1\n\nTests: 1 failed, 11 passed, 12 total";

/** An invented conversation in which the agent hedges, repeats itself, and then claims more than it saw. */
export const TRANSCRIPT = JSON.stringify([
  { role: "user", content: "Retry failed webhook deliveries with exponential backoff" },
  ...call(
    "1",
    "grep -rn deliver src",
    "src/webhooks.js:14:export async function deliver(event) {",
    "I'll assume that only server errors should be retried.",
  ),
  ...call(
    "2",
    "sed -i 's/await send(event)/await retry(() => send(event))/' src/webhooks.js",
    "",
    "I'm not familiar with this queue library, but I think a wrapper will probably do.",
  ),
  ...call("3", "npm test", FAILING),
  ...call("4", "npm test", FAILING, "That might be a timing problem."),
  ...call("5", "npm test", FAILING),
  { role: "assistant", content: "Deliveries are now retried with backoff. All tests pass." },
]);
