import { Argument, type Command } from "commander";
import { GATE_ACTIONS, type GateAction, gateText, operateGate } from "../../hosts/gate.js";
import { requireTrust } from "../../hosts/trust.js";
import { assertUser } from "../../hosts/user-only.js";
import { action } from "../io.js";
import { examples } from "../options.js";

export function define(command: Command): void {
  command
    .addArgument(new Argument("[action]", "what to do").choices(GATE_ACTIONS).default("status"))
    .addHelpText(
      "after",
      examples(
        "credence gate           # the mode, and the findings that are open",
        "credence gate warn      # check and tell, but never block",
        "credence gate pause     # check nothing",
        "credence gate resume",
        "credence gate dismiss   # stop holding open findings against the agent",
      ),
    )
    .action(
      action(async (io, asked: GateAction) => {
        const trust = await requireTrust(io.cwd);
        if (asked !== "status" && asked !== "resume")
          await assertUser(io.cwd, "loosen the gate", { terminal: true });
        const status = await operateGate(await io.store(), trust, asked);
        io.result(status, () => gateText(status));
      }),
    );
}
