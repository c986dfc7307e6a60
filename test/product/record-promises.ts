// npm run promises: records today's interfaces in api/. A store is recorded once for each format, and never again.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { writeTypes } from "../../scripts/types.mjs";
import { DATA_TABLES, STORE_FORMAT } from "../../src/platform/store/format.js";
import { openStore } from "../../src/platform/store/open.js";
import { keepDraft } from "../../src/research/factcheck/drafts.js";
import { addContent } from "../../src/research/kb/add-uploads.js";
import { openApiDocument } from "../../src/server/openapi.js";
import { ENDPOINTS } from "../../src/server/routes/index.js";
import { TOOLS } from "../../test/support/places.js";
import { credence, ROOT, tempFolder } from "../support/project.js";
import { commandFacts, jsonFacts } from "./facts.js";
import { readWholeStore, tour } from "./tour.js";

const api = join(ROOT, "api");
const save = (name: string, lines: string[]) => writeFileSync(join(api, name), `${lines.join("\n")}\n`);

/** A copy of the store that does not name the machine or the user who made it. */
async function anonymous(store: string, target: string) {
  const db = await openStore(store);
  const rows: Record<string, number> = {};
  for (const table of DATA_TABLES) {
    rows[table] = (await db.get<{ n: number }>(`SELECT COUNT(*) AS n FROM ${table}`))?.n ?? 0;
    for (const { name } of await db.all<{ name: string }>(
      "SELECT name FROM pragma_table_info(?) WHERE type = 'TEXT'",
      [table],
    )) {
      for (const [real, plain] of [
        [hostname(), "example"],
        [userInfo().username, "user"],
      ] as const) {
        const sql = `UPDATE ${table} SET "${name}" = IIF("${name}" = ?1, ?2, REPLACE("${name}", ':"' || ?1 || '"', ':"' || ?2 || '"')) WHERE INSTR("${name}", ?1)`;
        await db.run(sql, [real, plain]);
      }
    }
  }
  await db.run("VACUUM INTO ?", [target]);
  await db.close();
  return rows;
}

mkdirSync(api, { recursive: true });
writeTypes(api, { library: "index" });
save("commands.txt", await commandFacts());
save("openapi.json", [JSON.stringify(openApiDocument(ENDPOINTS), null, 1)]);
const { outputs, store } = await tour();
save("cli-json.txt", jsonFacts(outputs));

const fixture = `store-${STORE_FORMAT}`;
if (!existsSync(join(api, `${fixture}.db.gz`))) {
  // The tour makes no uploads or drafts, which come from the web app, and no vectors, which need local models.
  const db = await openStore(store);
  const file = { name: "shade.md", bytes: Buffer.from("Awnings keep a shop front cool.\n") };
  await addContent({ db }, { files: [file, { name: "torn.pdf", bytes: file.bytes }] });
  await keepDraft({ db }, { ...file, name: "draft.md" });
  await db.close();
  symlinkSync(join(TOOLS, "research-home/models"), join(dirname(store), "models"));
  await credence(["kb", "search", "shade"], { env: { CREDENCE_HOME: dirname(store) } });
  const CREDENCE_HOME = tempFolder("store");
  const rows = await anonymous(store, join(CREDENCE_HOME, "credence.db"));
  assert.deepEqual(
    DATA_TABLES.filter((table) => !rows[table]),
    [],
    "a kind of record is missing",
  );
  writeFileSync(join(api, `${fixture}.db.gz`), gzipSync(readFileSync(join(CREDENCE_HOME, "credence.db"))));
  save(`${fixture}.json`, [JSON.stringify({ rows, read: await readWholeStore({ CREDENCE_HOME }) })]);
}
