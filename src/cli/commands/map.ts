import { extname } from "node:path";
import { type Command, Option } from "commander";
import { isWeakClaim } from "../../confidence/bands.js";
import { CredenceError } from "../../platform/errors.js";
import { writeFileAtomic } from "../../platform/files.js";
import * as maps from "../../research/index.js";
import { DEFAULT_KB } from "../../research/input.js";
import { FORMATS } from "../../research/map/export/formats.js";
import { count } from "../../research/wording.js";
import { action, type Io } from "../io.js";
import { examples, wholeNumber } from "../options.js";
import { levelOption, type ResearchFlags, type Run, withWorker } from "../research-io.js";
import { mapView, nodeView } from "../research-view.js";
import { render, style, table } from "../style.js";

interface Flags extends ResearchFlags {
  map?: string;
  under?: string;
  topic?: boolean;
  position?: number;
  low?: boolean;
  format?: maps.ExportFormat;
  out?: string;
}

interface Call {
  io: Io;
  run: Run;
  map: string;
  args: string[];
  flags: Flags;
}

/** No text that we write opens under one of these names, whatever --format says. */
const BINARY = /^\.(?:docx?|odt|pdf|pptx|xlsx|png|jpe?g)$/i;

/** The map that was named, or else the only one, or else `default`. */
async function chosenMap(io: Io, flags: Flags): Promise<string> {
  const named = flags.map ?? flags.kb;
  if (named !== undefined) return named;
  const all = await maps.listMaps({ db: await io.store() });
  return all.length === 1 && all[0] ? all[0].name : DEFAULT_KB;
}

async function show({ io, run, map, args: [id], flags }: Call): Promise<void> {
  const isMapName = id !== undefined && !/^n\d+$/.test(id);
  const whole = await run("getMap", { map: isMapName ? id : map });
  const isLow = ({ claim }: maps.MapNode): boolean => claim !== null && isWeakClaim(claim.score);
  if (id === undefined || isMapName) {
    const value = flags.low ? { ...whole, nodes: whole.nodes.filter(isLow) } : whole;
    return io.result(value, () => mapView(whole, flags.low ? isLow : undefined));
  }
  const node = whole.nodes.find((each) => each.id === id);
  if (!node)
    throw new CredenceError(
      "not-found",
      `The map "${map}" has no node "${id}". \`credence map show\` gives each node's id.`,
    );
  io.result(node, () => nodeView(node));
}

async function exportTo({ io, run, map, args: [name], flags }: Call): Promise<void> {
  const byExtension = maps.EXPORT_FORMATS.find(
    (format) => `.${FORMATS[format].extension}` === extname(flags.out ?? "").toLowerCase(),
  );
  const extension = extname(flags.out ?? "");
  if (
    !byExtension &&
    !/^(?:|\.(?:txt|markdown))$/i.test(extension) &&
    (!flags.format || BINARY.test(extension))
  ) {
    const known = maps.EXPORT_FORMATS.map((each) => `.${FORMATS[each].extension}`).join(", ");
    const mend = /^\.(?:docx|odt|pdf)$/i.test(extension)
      ? ` For ${extension}, export to .md and convert that, as with pandoc.`
      : "";
    throw new CredenceError("bad-input", `A map cannot be written as ${extension}. Use ${known}.${mend}`);
  }
  const format = flags.format ?? byExtension ?? "markdown";
  const exported = await run("exportMap", { map: name ?? map, format });
  if (flags.out !== undefined) {
    await writeFileAtomic(flags.out, exported.content);
    io.result({ path: flags.out, format }, () => `Wrote ${flags.out}.`);
  } else if (io.json && format !== "json") io.result(exported, () => "");
  else io.write(format === "json" ? exported.content : render(exported.content, false));
}

export function define(command: Command): void {
  command.addHelpText(
    "after",
    examples("credence map show", "credence map soften n4", "credence map export --out map.html"),
  );
  const onMap = (
    usage: string,
    description: string,
    example: string,
    perform: (call: Call) => Promise<void>,
  ): Command =>
    command
      .command(usage)
      .description(description)
      .option("--map <name>", 'the map (default: the only one, or "default")')
      .option("--kb <name>", "the map that is named after this knowledge base")
      .addOption(levelOption())
      .addHelpText("after", examples(`credence map ${example}`))
      .action(
        action(async (io, ...all: unknown[]) => {
          const self = all.at(-1) as Command;
          const flags = self.opts<Flags>();
          const map = await chosenMap(io, flags);
          await withWorker(io, flags, (run) => perform({ io, run, map, args: self.args, flags }));
        }),
      );
  type Edit = (
    run: Run,
    target: { map: string; node: string; text?: string },
    call: Call,
  ) => Promise<maps.MapChange>;
  const change = (usage: string, description: string, example: string, edit: Edit): Command =>
    onMap(usage, description, example, async (call) => {
      const [node = "", ...words] = call.args;
      const result = await edit(
        call.run,
        { map: call.map, node, text: words.length > 0 ? words.join(" ") : undefined },
        call,
      );
      call.io.result(result, () =>
        [result.message, result.node?.claim && nodeView(result.node)].filter(Boolean).join("\n\n"),
      );
    });

  command
    .command("list")
    .description("List the maps.")
    .addHelpText("after", examples("credence map list"))
    .action(
      action(async (io) => {
        const all = await maps.listMaps({ db: await io.store() });
        const rows = all.map((m) => [
          m.name,
          `on "${m.kb}"`,
          count(m.claims, "claim"),
          m.unreviewed > 0 ? style.red(`${m.unreviewed} unreviewed`) : "",
        ]);
        io.result(all, () => table(rows) || "There are no maps. `credence research` makes one.");
      }),
    );
  onMap(
    "show [node-or-map]",
    "Show a map, or one node with its score's parts and quotes.",
    "show n4",
    show,
  ).option("--low", "only the claims under 65");
  onMap("export [map]", "Write a map for other tools.", "export --format mermaid", exportTo)
    .addOption(
      new Option("--format <format>", "default: by the file's extension, or markdown").choices(
        maps.EXPORT_FORMATS,
      ),
    )
    .option("-o, --out <file>", "write here instead of stdout");
  change(
    "soften <node> [text...]",
    "Weaken a claim to fit its evidence, or reword it in the words that you give.",
    "soften n4",
    (run, target) => run("soften", target),
  );
  change("add-sources <node>", "Search again for a claim's evidence.", "add-sources n4", (run, target) =>
    run("addSources", target),
  );
  change(
    "counter-claim <node> [text...]",
    "Add a sibling for the opposing view, in a source's words or yours.",
    "counter-claim n4",
    (run, target) => run("counterClaim", target),
  ).alias("counter");
  change("review <node>", "Mark a flagged claim as reviewed.", "review n4", (run, target) =>
    run("reviewNode", target),
  );
  change(
    "add <text...>",
    "Add a claim of your own, which is scored, or a topic.",
    'add "Trees need water" --under n1',
    (run, { map }, { args, flags }) =>
      run("addNode", {
        map,
        text: args.join(" "),
        parent: flags.under,
        kind: flags.topic ? "topic" : "claim",
      }),
  )
    .option("--under <node>", "its parent (default: the root)")
    .option("--topic", "a heading or note, with no score");
  change(
    "edit <node> <text...>",
    "Reword a node. A claim is rescored.",
    'edit n4 "Trees cool streets by day"',
    (run, target) => run("editNode", { ...target, text: target.text ?? "" }),
  );
  change(
    "move <node> <parent>",
    "Move a node with all below it.",
    "move n4 n2 --position 1",
    (run, target, { flags }) =>
      run("moveNode", {
        ...target,
        parent: target.text ?? "",
        index: flags.position && flags.position - 1,
      }),
  ).option("--position <n>", "its place among its siblings (default: last)", wholeNumber(1));
  change("delete <node>", "Delete a node with all below it.", "delete n4", (run, target) =>
    run("deleteNode", target),
  );
  change("undo", "Take back your own latest change.", "undo", (run, target) => run("undoMap", target));
  change("redo", "Make again the change that you last took back.", "redo", (run, target) =>
    run("redoMap", target),
  );
  change(
    "drop <map>",
    "Delete a whole map. This cannot be undone.",
    "drop old-draft",
    async (_run, { node: map }, { io }) => maps.deleteMap({ db: await io.store() }, { map }),
  );
}
