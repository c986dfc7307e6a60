#!/usr/bin/env node
import { runHook } from "./hook/main.js";
import { packagePath } from "./platform/paths.js";
import { requireWarm } from "./platform/warm-start.js";

const args: string[] = process.argv.slice(2);
const asksForHelp: boolean = args.includes("--help") || args.includes("-h");

// A hook runs on every turn of the user's agent, so it must not pay for the rest of the CLI.
if (args[0] === "hook" && !asksForHelp) void runHook(args.slice(1));
else if (args[0] === "verify" && !process.env.CREDENCE_DEBUG)
  void requireWarm<typeof import("./cli/main.js")>(packagePath("dist/verify.cjs")).main(args);
else if (args.join() === "--thread,check") void import("./verify/run/check-thread.js");
else if (args.join() === "--thread,assess") void import("./assess/assess-thread.js");
else void import("./cli/main.js").then(({ main }) => main(args));
