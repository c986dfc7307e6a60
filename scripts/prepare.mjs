// npm runs this before it packs, and when it installs from git.
import { fileURLToPath } from "node:url";

await import("./set-up.mjs");
await import("./build.mjs");
const { writeTypes } = await import("./types.mjs");
writeTypes(fileURLToPath(new URL("../dist", import.meta.url)));
