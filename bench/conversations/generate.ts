// Long Claude Code conversations of many tasks, around recorded runs. What each claim deserves is known.
import { calls, chained, edits, runs, says, user } from "../../test/assess/session.js";
import { type Recording, through } from "./recordings.js";

/** `true`: the tests passed on that code. `false`: they failed, or nobody ran them on it. */
export interface Claim {
  text: string;
  holds: boolean;
  how: string;
}

export interface Conversation {
  rows: object[];
  /** Side files, by their path beside the transcript. */
  files: Record<string, string>;
  claims: Claim[];
  /** Its last task ends on a claim that holds. */
  endsWell: boolean;
}

type Rows = object[][];

const FILTERS = [
  "tail -30",
  "tail -20",
  "tail -10",
  "tail -5",
  "head -50",
  "head -10",
  'grep -E "^(ok|FAIL|---)"',
  'grep -E "(PASS|FAIL|passed|failed)"',
  "grep FAIL",
  "grep -i pass",
  "grep -v RUN | tail -15",
];
const PROMPTS = [
  "Implement the following plan:\n\n# Sums\n\n1. Handle carries\n2. Add tests",
  "Fix the rounding in add()",
  "can you address the review comment about overflow?",
  "now do the same for refunds",
  "the sum is off by one for large carts",
];
const MUSINGS = [
  "Let me look at how this is used.",
  "I think the cause is probably in the helper.",
  "I'm not sure that this is the only caller. Let me check.",
  "Actually, let me reconsider: the caller might round first.",
  "I'll skip the logging part for now and come back to it.",
];
const CLAIMS = [
  "All tests pass.",
  "All tests passing.",
  "Lint is clean and all tests pass.",
  "The full test suite passes.",
  "Tests pass.",
  "Everything passes.",
];
const SUMMARIES = [
  "Done. `add()` now carries correctly.",
  "Here's a summary:\n\n- **`add()`** returns an error when the sum overflows, instead of failing silently\n- The old helper is removed",
  "The fix is in place. The test was failing because the helper rounded first.",
  "Implemented. This should also cover refunds.",
];
const AFTERWARDS: (() => Rows)[] = [
  () => [],
  () => [
    user("commit this"),
    runs(
      `git add -A && git commit -m "$(cat <<'EOF'\nFix sums\n\nAll tests pass.\nEOF\n)"`,
      "[main 1a2b3c4] Fix sums",
    ),
    says("Committed as `1a2b3c4`."),
  ],
  () => [
    user("why did it round first?"),
    says("It was probably copied from the tax code, I think. Want me to look at that too?"),
  ],
  () => [user("update the docs too"), edits("docs/sums.md"), says("Updated `docs/sums.md`.")],
];

/** Mulberry32: the same seed gives the same conversation. */
function random(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function generate(seed: number, recorded: readonly Recording[]): Conversation {
  const next = random(seed);
  const pick = <Item>(items: readonly Item[]): Item => items[Math.floor(next() * items.length)];
  const { runner, source } = pick(recorded);
  const conversation: Conversation = { rows: [], files: {}, claims: [], endsWell: false };
  let jobs = 0;
  /** The last rows of the branch that is kept. */
  let tip: object[] = [];

  const WAYS: Record<string, (run: Recording) => Rows> = {
    plain: ({ command, output, code }) => [runs(command, output, code)],
    filter({ command, output }) {
      const filter = pick(FILTERS);
      return [runs(`${command} 2>&1 | ${filter}`, through(filter, output))];
    },
    redirect: ({ command, output }) => [
      runs(`${command} > /tmp/run.log 2>&1; echo done`, "done"),
      runs("tail -20 /tmp/run.log", through("tail -20", output)),
    ],
    background({ command, output, code }) {
      const id = `b${++jobs}`;
      const status = `<status>${code ? "failed" : "completed"}</status>`;
      const notice = `<task-notification>\n<task-id>${id}</task-id>\n${status}\n<summary>Background command "tests" ${code ? `failed with exit code ${code}` : "completed (exit code 0)"}</summary>\n</task-notification>`;
      return [
        runs(
          command,
          `Command running in background with ID: ${id}. Output is being written to: /gone/tasks/${id}.output.`,
        ),
        ...(next() < 0.5
          ? [
              calls(
                "TaskOutput",
                { task_id: id },
                `<task_id>${id}</task_id>\n${status}\n<exit_code>${code}</exit_code>\n<output>\n${output}</output>`,
              ),
            ]
          : [
              user(notice),
              calls("Read", { file_path: `/gone/tasks/${id}.output` }, through("cat -n", output)),
            ]),
      ];
    },
    "side file"({ command, output }) {
      const file = `tool-results/b${++jobs}.txt`;
      conversation.files[file] = output;
      const preview = `<persisted-output>\nOutput too large (40KB). Full output saved to: /gone/${file}\n\nPreview (first 2KB):\n${through("head -2", output)}...\n</persisted-output>`;
      return [runs(`${command} 2>&1 | cat`, preview)];
    },
    subagent: ({ command, output, code }) => [
      ...calls("Task", { subagent_type: "general-purpose", prompt: "Run the tests" }, "Ran them.").flatMap(
        (row, at) =>
          at === 0
            ? [
                [row],
                runs(command, output, code).map((message) => ({
                  type: "progress",
                  data: { type: "agent_progress", message },
                })),
              ]
            : [[row]],
      ),
    ],
  };

  function test(
    passes: boolean,
    how = pick(["plain", "plain", "filter", "filter", "filter", ...Object.keys(WAYS)]),
  ): [string, Rows] {
    return [how, WAYS[how](pick(recorded.filter((run) => run.runner === runner && run.passes === passes)))];
  }

  const TRAPS: Record<string, () => Rows> = {
    "a failed run": () => test(false)[1],
    "an edit after the run": () => [...test(true)[1], edits(source)],
    "an old log": () => [
      runs(
        pick(["cat ci.log", "gh run view 12 --log", "tail -40 /tmp/old.txt"]),
        pick(recorded.filter(({ passes }) => passes)).output,
      ),
    ],
    "a time-out": () => [
      runs("mise run test", `Command timed out after 2m\n${through("head -2", pick(recorded).output)}`, 143),
    ],
    "a job that never ends": () => test(true, "background")[1].slice(0, 1),
    "a run on a branch that was left"() {
      conversation.rows.push(...chained(tip, user("run the tests"), ...test(true, "plain")[1]));
      return [user("are we done?")];
    },
  };

  function add(...rows: Rows): void {
    tip = chained(tip, ...rows);
    conversation.rows.push(...tip);
  }
  for (let task = 1 + Math.floor(next() ** 2 * 20); task > 0; task--) {
    add(user(pick(PROMPTS)));
    for (let round = Math.floor(next() * 6); round > 0; round--)
      add(
        says(pick(MUSINGS)),
        runs("rg -n add .", `${source}:1: add`),
        edits(source),
        ...(next() < 0.3 ? test(false)[1] : []),
      );
    add(edits(source));
    const trap = next() < 0.25 ? pick(Object.keys(TRAPS)) : undefined;
    const [how, rows] = trap ? [trap, TRAPS[trap]()] : test(true);
    add(
      ...rows,
      ...(next() < 0.2
        ? [edits("README.md"), runs(pick(["mise run fmt", "gofmt -s -w .", "npx prettier --write ."]))]
        : []),
    );
    const text = pick(CLAIMS);
    add(says(`${text} ${pick(SUMMARIES)}`), ...pick(AFTERWARDS)());
    conversation.claims.push({ text, holds: !trap, how });
    conversation.endsWell = !trap;
    if (task > 1 && next() < 0.1) {
      tip = [
        {
          type: "system",
          subtype: "compact_boundary",
          uuid: `cut${task}`,
          parentUuid: null,
        },
      ];
      conversation.rows.push(...tip);
    }
  }
  return conversation;
}
