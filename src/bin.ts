#!/usr/bin/env node
import { runHook } from "./hook/main.js";

const args: string[] = process.argv.slice(2);
const asksForHelp: boolean = args.includes("--help") || args.includes("-h");

// A hook runs on every turn of the user's agent, so it must not pay for the rest of the CLI.
if (args[0] === "hook" && !asksForHelp) void runHook(args.slice(1));
else void import("./cli/main.js").then(({ main }) => main(args));
