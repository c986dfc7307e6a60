import { join, posix } from "node:path";
import * as z from "zod";
import { runProcess } from "../../../../platform/process.js";
import { environmentOf } from "../../../../runners/projects/python-environment.js";
import { surveyOf } from "../../../change/survey.js";
import type { Installed, Registry } from "./registry.js";

const TIMEOUT_MS = 5000;

/** For each module that is installed: its distribution, and those that bring that along. It imports none of them. */
const LOOK_UP = String.raw`
import sys
del sys.path[0]
import importlib.util, json, os, re
found, users = {}, {}
for name in sys.argv[1:]:
    spec = importlib.util.find_spec(name)
    if spec and re.search(r"(site|dist)-packages", str(spec.origin or spec.submodule_search_locations)):
        found[name] = {"names": [name], "users": []}
if found:
    import importlib.metadata
    plain = lambda name: re.sub(r"[-_.]+", "-", name).lower()
    for dist in importlib.metadata.distributions():
        own = plain(dist.metadata["Name"] or "")
        for need in dist.requires or []:
            users.setdefault(plain(re.match(r"[\w.-]*", need)[0]), []).append((own, "extra ==" in need))
        tops = re.findall(r"^\w+", (dist.read_text("top_level.txt") or dist.read_text("RECORD") or ""), re.M)
        for name in found.keys() & tops:
            found[name]["names"].insert(0, own)
    for one in found.values():
        todo = [plain(name) for name in one["names"]]
        for name in todo:
            todo += [user for user, is_extra in users.get(name, []) if not is_extra and user not in todo]
        one["users"] = todo
print(json.dumps(found))`;

const answer = z.record(z.string(), z.object({ names: z.array(z.string()), users: z.array(z.string()) }));
const plain = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, "-");

export const pypi: Registry = {
  family: "Python",
  manifests:
    /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|tox\.ini|noxfile\.py|(?:hatch|pixi)\.toml|[\w.-]*environment[\w.-]*\.ya?ml|[\w.-]*requirements[\w./-]*\.(?:txt|in|pip))$/,
  packageOf: (specifier) => /^\w+/.exec(specifier)?.[0],
  async find(names, from, manifests, { change, signal }) {
    const text = manifests.map((manifest) => manifest.text.replace(/(?:^|\s)#.*/g, "")).join("\n");
    const written = new Set(text.match(/[\w.-]+/g)?.map(plain));
    const isWritten = (name: string): boolean => written.has(plain(name));
    const open = names.filter((name) => !isWritten(name));
    if (open.length === 0) return new Map();

    const folder =
      manifests
        .map(({ path }) => posix.dirname(path))
        .filter((place) => from.startsWith(`${place}/`))
        .sort((a, b) => a.length - b.length)[0] ?? "";
    const files = await change.list("work");
    const survey = await surveyOf({ list: async () => files, read: async () => null }, change.root);
    const { python } = environmentOf(survey, folder, text, files);
    const options = { cwd: join(change.root, folder), timeoutMs: TIMEOUT_MS, signal };
    const { exitCode, stdout } = await runProcess([...python, "-c", LOOK_UP, ...open], options);
    if (exitCode !== 0) return new Map();
    const found = Object.entries(answer.parse(JSON.parse(stdout.trim().split("\n").at(-1) ?? "")));
    return new Map(
      found.map(([module, { names, users }]): [string, Installed] => [
        module,
        {
          name: names[0] ?? module,
          declared: names.some(isWritten) ? "direct" : users.some(isWritten) ? "indirect" : "no",
        },
      ]),
    );
  },
};
