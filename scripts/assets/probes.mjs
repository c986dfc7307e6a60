// The probes run inside other programs (Node test runners and Python), so they are copied, not bundled.
import { cpSync } from "node:fs";
import { join } from "node:path";

export default function add({ root, dist }) {
  cpSync(join(root, "src/runners/probes"), join(dist, "probes"), { recursive: true });
  cpSync(join(root, "src/languages/probes"), join(dist, "probes/deep"), { recursive: true });
}
