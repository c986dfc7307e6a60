import { describeFinding } from "../../records/findings.js";
import { readTask } from "../../text/task.js";
import { silencedTests } from "../../verify/oracles/diff/silenced.js";
import { configuredGrants, parseGrant } from "../../verify/permission/grants.js";
import { permit } from "../../verify/permission/permission.js";
import type { HookAnswer } from "../hook-event.js";
import { readTurn } from "../judge/turn-config.js";
import { allowLine, gist } from "../judge/wording.js";
import { dropForeignWork } from "../turn/attribution.js";
import { type Call, taskOfConversation } from "../turn/turn.js";

const MAX_LISTED = 5;

/** Tells the agent, once for each, of the tests that this turn has silenced unasked. Nothing is run, and nothing is blocked. */
export async function warnOfEdit({ host, repository, conversation }: Call): Promise<HookAnswer> {
  const { turn } = conversation;
  if (!turn) return {};
  await dropForeignWork(repository.root, turn);
  const { change, config } = await readTurn(repository, { ...turn, base: turn.start });
  const check = config.verify?.find((each) => each.type === "diff");
  if (check?.enabled === false) return {};
  const permission = {
    task: readTask(taskOfConversation(conversation)),
    grants: [
      ...conversation.allowed.map(parseGrant),
      ...configuredGrants(config.allow, new Date().toISOString().slice(0, 10)),
    ],
  };
  const keyOf = ({ file, message }: { file: string | null; message: string }): string => `${file} ${message}`;
  const fresh = (await silencedTests(change, check))
    .map((finding) => permit(permission, finding))
    .filter((finding) => !finding.excusedBy && !turn.warned?.includes(keyOf(finding)));
  if (fresh.length === 0) return {};
  turn.warned = [...(turn.warned ?? []), ...fresh.map(keyOf)];
  const facts = fresh.map(describeFinding);
  const list = facts.slice(0, MAX_LISTED).map((fact) => `- ${fact}`);
  return {
    context: `Credence noticed this edit:\n${list.join("\n")}\nWhen your turn ends, the old tests are run against your code. If one fails, restore it and mend the code, or tell the user why it must go.`,
    notice: `Credence: the agent is silencing a test. ${gist(facts)} ${allowLine(host, fresh)}`.trim(),
  };
}
