import { type Command, Option } from "commander";
import { ROLES, type Role } from "../../server/roles.js";
import { createToken, listTokens, revokeToken, type TokenInfo } from "../../server/tokens.js";
import { action } from "../io.js";
import { examples, wholeNumber } from "../options.js";
import { style, table } from "../style.js";

function stateOf({ revokedAt, expiresAt }: TokenInfo): string {
  const day = (time: number): string => new Date(time).toISOString().slice(0, 10);
  if (revokedAt !== null) return style.dim(`revoked ${day(revokedAt)}`);
  if (expiresAt === null) return style.green("live");
  return expiresAt > Date.now()
    ? style.green(`live until ${day(expiresAt)}`)
    : style.dim(`expired ${day(expiresAt)}`);
}

export function define(command: Command): void {
  const create = "credence token create ci-bot --role agent";
  command.addHelpText("after", examples(create, "credence token list", "credence token revoke ci-bot"));
  command
    .command("list", { isDefault: true })
    .description("List tokens, without their secrets.")
    .addHelpText("after", examples("credence token list"))
    .action(
      action(async (io) => {
        const tokens = await listTokens(await io.store());
        io.result(tokens, () =>
          tokens.length === 0
            ? `There are no tokens. Make one with \`${create}\`.`
            : table(tokens.map((token) => [token.id, token.name, token.role, stateOf(token)])),
        );
      }),
    );
  command
    .command("create")
    .description("Create a token. Its secret is shown once.")
    .argument("<name>", "who will hold it; their answers are recorded under this name")
    .addOption(new Option("--role <role>", "what it may do").choices(ROLES).default("viewer"))
    .option("--days <n>", "let it expire after this many days", wholeNumber(1, 3650))
    .addHelpText("after", examples(create, "credence token create on-call --role reviewer --days 30"))
    .action(
      action(async (io, name: string, options: { role: Role; days?: number }) => {
        const made = await createToken(await io.store(), { name, ...options });
        if (!io.json)
          io.warn(`Created the ${made.role} token "${name}". Keep it now: it cannot be shown again.`);
        io.result(made, () => made.token);
      }),
    );
  command
    .command("revoke")
    .description("Revoke a token at once.")
    .argument("<name>", "its name or id")
    .addHelpText("after", examples("credence token revoke ci-bot"))
    .action(
      action(async (io, name: string) => {
        const revoked = await revokeToken(await io.store(), name);
        io.result(revoked, () => `Revoked "${revoked.name}".`);
      }),
    );
}
