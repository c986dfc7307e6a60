import { messageOf } from "../platform/errors.js";
import type { Database } from "../platform/store/database.js";
import { holdAnswer, releaseAnswer } from "../records/held-answers.js";
import { answerItem, type GivenAnswer, listItems } from "../records/inbox.js";
import type { Answer, InboxItem } from "../records/inbox-item.js";
import { notifyAnswered } from "../workflow/runs.js";
import type { RunDriver } from "./run-driver.js";

const RETRY_MS = 2000;

/** Records answers, at once or after a time in which they can be taken back, and takes their runs further. */
export interface Answers {
  give(id: string, given: GivenAnswer, holdMs?: number): Promise<InboxItem>;
  /** Takes over the answers that a server was holding when it died. */
  recover(): Promise<void>;
  /** Nobody can take an answer back through a server that is gone, so those that it holds become final. */
  close(): Promise<void>;
}

export function createAnswers(db: Database, runs: RunDriver, warn: (line: string) => void): Answers {
  const waiting = new Map<string, { timer: NodeJS.Timeout; held: Answer }>();

  async function passOn(item: InboxItem): Promise<InboxItem> {
    if ((await notifyAnswered(db, item)) === "needs-resume" && item.run) runs.drive(item.run);
    return item;
  }
  async function release(id: string, held: Answer): Promise<void> {
    try {
      const item = await releaseAnswer(db, id, held);
      if (waiting.get(id)?.held === held) waiting.delete(id);
      if (item) await passOn(item);
    } catch (error) {
      warn(`${id}: ${messageOf(error)}`);
      if (waiting.get(id)?.held === held) schedule(id, held, RETRY_MS);
    }
  }
  function schedule(id: string, held: Answer, ms = held.at - Date.now()): void {
    clearTimeout(waiting.get(id)?.timer);
    waiting.set(id, { held, timer: setTimeout(() => release(id, held), Math.max(0, ms)).unref() });
  }
  return {
    async give(id, given, holdMs) {
      if (!holdMs) return passOn(await answerItem(db, id, given));
      const item = await holdAnswer(db, id, given, holdMs);
      if (item.held) schedule(id, item.held);
      return item;
    },
    async recover() {
      for (const { id, held } of await listItems(db, { held: true })) if (held) schedule(id, held);
    },
    async close() {
      const left = [...waiting];
      waiting.clear();
      for (const [id, { timer, held }] of left) {
        clearTimeout(timer);
        await release(id, held);
      }
    },
  };
}
