// Loaded through NODE_OPTIONS. Logs the calls to watched functions or, given trials, makes each just before
// the call that it varies. Node cannot fork, so a trial gets copies of the arguments and of `this`.
const { createHash } = require("node:crypto");
const { types } = require("node:util");
const { plan, log, shown, framesOf, guarded, installGuard, attempt } = require("./common.cjs");

const { limits, trials } = plan;
const tests = new Set(plan.tests);
const counts = new Map();
const count = (key) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key);

/** A test runner may give the code its own `Object`. */
function isPlain(value) {
  const prototype = typeof value === "object" && Object.getPrototypeOf(value);
  return Boolean(prototype) && Object.getPrototypeOf(prototype) === null && !types.isProxy(value);
}

function encode(value, objects, depth = 0) {
  const inner = (item) => encode(item, objects, depth + 1);
  if (value === null || value === undefined) return { kind: "nothing", type: String(value) };
  if (typeof value === "boolean") return { kind: "boolean", value };
  if (Number.isFinite(value)) return { kind: "number", type: "number", value };
  if (typeof value === "string" && value.length <= limits.text) return { kind: "text", value };
  if (depth < limits.depth && Array.isArray(value) && value.length <= limits.items)
    return { kind: "list", type: "array", items: Array.from(value, inner) };
  const fields =
    depth < limits.depth && isPlain(value) && Object.entries(Object.getOwnPropertyDescriptors(value));
  if (fields && fields.length <= limits.items && fields.every(([, field]) => "value" in field))
    return { kind: "map", entries: fields.map(([key, field]) => [key, inner(field.value)]) };
  return { kind: "object", type: value.constructor?.name ?? "Object", index: objects.push(value) - 1 };
}

/** What has private or native state cannot be copied, and is shared. */
function copy(value, copies = new Map()) {
  if (
    typeof value !== "object" ||
    !value ||
    value === value.globalThis ||
    copies.size > limits.calls ||
    types.isProxy(value)
  )
    return value;
  if (copies.has(value)) return copies.get(value);
  if (types.isDate(value) || types.isMap(value) || types.isSet(value)) return new value.constructor(value);
  for (let type = value.constructor; type?.name; type = Object.getPrototypeOf(type))
    if (!/^(Object|Array)$/.test(type.name) && /\.#\w|\[native code\]/.test(String(type))) return value;
  const twin = Array.isArray(value) ? value.slice() : Object.create(Object.getPrototypeOf(value));
  copies.set(value, twin);
  for (const key of Reflect.ownKeys(value)) {
    const field = Object.getOwnPropertyDescriptor(value, key);
    Object.defineProperty(
      twin,
      key,
      "value" in field ? { ...field, value: copy(field.value, copies) } : field,
    );
  }
  return twin;
}

/** `empty` is an array and an object made by the watched code, whose `instanceof` knows no others. */
function decode(value, objects, empty) {
  const inner = (item) => decode(item, objects, empty);
  if (value.kind === "list") return empty.constructor.from(value.items, inner);
  if (value.kind === "map")
    return empty[0].constructor.fromEntries(value.entries.map(([key, item]) => [key, inner(item)]));
  if (value.kind === "object") return copy(objects[value.index]);
  return value.type === "null" ? null : value.value;
}

/** Whether a result says yes, as `true`, `{ok: true}` and an empty list of complaints do. */
function verdictOf(value) {
  const flag = [value, value?.ok, value?.valid, value?.success, value?.[0]].find(
    (each) => typeof each === "boolean",
  );
  return flag ?? (Array.isArray(value) || typeof value === "string" ? value.length === 0 : true);
}

function* firstOf(generator) {
  let left = limits.items;
  for (const item of generator)
    if (left-- > 0) yield item;
    else return;
}

function runTrials({ name, calls, empty }, self, wanted, objects) {
  for (const { id, args, twin = "" } of wanted) {
    if (counts.get(`hung ${name}`) >= limits.hangs) return;
    const work = () => {
      guarded.getStore().isTrial = true;
      const result = calls[twin](
        copy(self),
        args.map(([, value]) => decode(value, objects, empty)),
      );
      return types.isGeneratorObject(result) && result[Symbol.iterator] ? [...firstOf(result)] : result;
    };
    attempt(work, limits.hangMs, ({ value, hasRefused, ...outcome }) => {
      if (outcome.status === "hung") count(`hung ${name}`);
      const result = outcome.status === "returned" && { text: shown(value), says: verdictOf(value) };
      if (!hasRefused) log({ id, ...outcome, ...result });
    });
  }
}

/** `depth` is how many of the project's frames lie between here and the caller. */
function see(watched, self, args, depth) {
  const { name, isMethod } = watched;
  if (guarded.getStore()?.isTrial || count(name) > limits.calls) return;
  const objects = [];
  const values = Array.from(args, (value) => ["", encode(value, objects)]);
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 100;
  const files = framesOf(new Error().stack).flatMap(({ file, path }) =>
    path === plan.example ? path : file || [],
  );
  Error.stackTraceLimit = limit;
  const file = files.findLast((each) => tests.has(each) || each === plan.example) ?? "";
  let site = `${name} ${file}`;
  if (objects.length > 0 || isMethod) {
    site += ` ${createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 12)}`;
    site += ` ${count(site)}`;
  }
  if (!trials) {
    const isDirect = file !== "" && files[depth] === file;
    if (count(`${name} in ${file}`) <= limits.callsOfTest * 10)
      log({ function: name, site, file, isDirect, args: values });
  } else if (trials[site]) {
    const wanted = trials[site];
    delete trials[site];
    runTrials(watched, self, wanted, objects);
  }
}

if (trials) installGuard([plan.temporary]);
// Jest copies `process` into its sandbox, and no other global.
process.credenceCalls = {
  see: (watched, self, args) => see(watched, self, args, 1),
  wrap(watched, original) {
    const calls = { ...watched.calls, "": (self, args) => original.apply(self, args) };
    return new Proxy(original, {
      apply(_target, self, args) {
        see({ ...watched, calls }, self, args, 0);
        return original.apply(self, args);
      },
    });
  },
};
