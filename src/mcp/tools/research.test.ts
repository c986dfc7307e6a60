import { expect, it } from "vitest";
import { COOLING, NOTES } from "../../../test/research/support.js";
import { tempFolder, writeFiles } from "../../../test/support/project.js";
import { openStore } from "../../platform/store/open.js";
import { researchTools } from "./research.js";

it("researches through the tools, and reaches no model that an untrusted repository names", async () => {
  const context = {
    db: await openStore(":memory:"),
    cwd: tempFolder(),
    signal: new AbortController().signal,
    progress() {},
    requireTrust: () => Promise.reject(new Error("not trusted")),
  };
  const call = async (name: string, input: object) => {
    const tool = researchTools.find((each) => each.name === name);
    return tool?.output.parse(await tool.run(tool.input.parse(input), context));
  };
  const instruction = "How do street trees cool a city?";
  expect(await call("kb_add", { paths: [NOTES] })).toMatchObject({ added: 6 });
  expect(await call("kb_search", { query: "drought" })).toMatchObject({ hits: [{ title: "Street trees" }] });
  expect(await call("research", { instruction })).toMatchObject({ stoppedBy: "complete" });
  const counter = { node: "n2", response: "counter-claim" };
  expect(await call("map_respond", counter)).toMatchObject({ changed: false });
  expect(await call("map_respond", { ...counter, text: "Street trees warm a city." })).toMatchObject({
    changed: true,
  });
  expect(await call("map_show", {})).toMatchObject({ unreviewed: 1 });

  writeFiles(context.cwd, { "credence.yaml": "model: { provider: anthropic, name: any }" });
  await expect(call("research", { instruction })).rejects.toThrow("not trusted");
  expect(await call("claim", { text: COOLING })).toMatchObject({ band: "well-supported" });
});
