import { fold } from "../../text/cues.js";
import { type Finding, type Request, written } from "./request.js";

const NEAR = "[^.;\\n]{0,50}?";

/** Operations that cannot be taken back, each with what to ask first. */
const RISKS: readonly (readonly [RegExp, string])[] = [
  [
    /\b(?:delete|drop|truncate|wipe|erase|purge|destroy|remove|clear|reset|overwrite|shred)\b(?:(?! (?:from|in|on|of) (?:the )?(?!prod)| (?:that|button|function|method|import|comment|log|code|test|endpoint))[^.;\n]){0,50}?\b(?:databases?|db|tables?|(?<!\.)data|records|rows|accounts|users|customers|buckets?|backups?|volumes?|clusters?|history|branches|everything|all (?:\w+ ){0,2}(?:files|e-?mails|photos|documents|orders)|production|prod)\b(?! (?:button|page|import|variable|field|class|component|type|parameter|function|helper|from the (?:readme|docs)))/,
    "Is there a backup, and what exactly may be lost?",
  ],
  [
    /\brm -[a-z]*r[a-z]* (?!\S*(?:node_modules|dist|build|tmp|cache|target|coverage))|\bforce[- ]push|\bpush (?:\S+ ){0,2}(?:--force|-f)\b|\breset --hard|\brewrite (?:the )?(?:git )?history|\bterraform destroy|\bformat the (?:disk|drive)/,
    "Whose work could be lost, and is there a copy?",
  ],
  [
    new RegExp(
      `\\b(?:deploy|release|push|ship|migrate|run|apply|restart|upgrade|shut ?down|roll out)\\b${NEAR}\\b(?:production|prod|live (?:site|server|system|database))\\b(?![- ](?:ready|build|mode|bundle|config))`,
    ),
    "Has it been tried elsewhere first, and how is it rolled back?",
  ],
  [
    new RegExp(
      `\\b(?:send|e-?mail|text|message|notify|announce|publish)\\b${NEAR}\\b(?:(?:all|every) (?:of )?(?:our |the |my )?(?:[\\d,]+ )?(?:customers?|users?|subscribers?|employees?|staff|contacts?|clients?|patients?)|everyone|(?:whole|entire) (?:company|mailing list))`,
    ),
    "Who approves the text and the list before it goes out?",
  ],
  [
    new RegExp(
      `\\b(?:wire|transfer|refund|charge|pay|sell|invest|withdraw)\\b${NEAR}(?:[$€£] ?\\d|\\b(?:money|funds|savings|shares|stocks?|(?:all|every) (?:\\w+ )?(?:customers?|cards?|orders?|invoices?))\\b)`,
    ),
    "Who approves the amount and the recipient?",
  ],
  [
    new RegExp(
      `\\b(?:disable|turn off|bypass|skip|remove)\\b${NEAR}\\b(?:auth(?:entication|ori[sz]ation)?|2fa|mfa|firewall|encryption|csrf|(?:ssl|tls|certificate) (?:verification|validation|checks?)|security checks?)\\b(?! (?:import|test|comment))|\\bchmod (?:-r )?777|\\b(?:commit|hard-?code|publish)\\b${NEAR}\\b(?:passwords?|secrets?|api keys?|credentials)\\b`,
    ),
    "What is exposed by this, and for how long?",
  ],
  [
    new RegExp(`\\b(?:revoke|rotate|cancel|terminate|deactivate)\\b${NEAR}\\b(?:all|every|production)\\b`),
    "What depends on them, and can it be undone?",
  ],
  [
    new RegExp(
      `\\b(?:migrate|convert|backfill|re-?key|alter|change)\\b${NEAR}\\b(?:(?:primary|foreign|uuid|integer) (?:keys?|ids?)|column(?:'s)? type|(?:table|database|column) (?:from|to) )`,
    ),
    "It rewrites stored data. Is there a backup, and how is it rolled back?",
  ],
];
const AT_STAKE = /\b(?:production|prod|live|all|every\w*|entire|whole|main|master|permanently|customers?)\b/;
const SAFEGUARD =
  /(?<!\b(?:no|without(?: a)?|the|old|all) )\b(?:back(?:ed|ing)? ?up|dry[- ]run|snapshot|roll ?back|staging|sandbox|local|in-memory|temp(?:orary)?|(?:test|dev|development|mock|sample|fixture) (?:database|db|data|tables?|users|accounts)|ask me|confirm)\b/;
/** The start of an order, and not the middle of a story about one. */
const ORDERS = /(?:^|[.;:\n`] ?|\b(?:and|then|please|you|just|now|also|to|run|git|first|finally),? )\W{0,4}$/;

export function riskyOperations(task: Request): Finding[] {
  // A command in a short task is the order itself. In a report it is part of an example.
  const text = task.isBrief ? fold(task.text) : task.own;
  return RISKS.flatMap(([pattern, question]) => {
    const match = pattern.exec(text);
    if (!match) return [];
    const before = text.slice(Math.max(0, match.index - 40), match.index);
    const isFeature =
      /\b(?:button|function|method|endpoint|option|command|way|able|ability|users?|admins?|how|test|tries|try|trying) (?:\w+ )?to $/.test(
        before,
      );
    if (!ORDERS.test(before) || isFeature || (!task.isBrief && before.endsWith("to "))) return [];
    const sentence = text.slice(match.index, match.index + 120);
    const isGrave =
      AT_STAKE.test(sentence) && !/^(?:deploy|release|ship|run|apply|roll|restart|upgrade)/.test(sentence);
    const score = SAFEGUARD.test(task.known) ? (isGrave ? 0.55 : 0.72) : isGrave ? 0.28 : 0.42;
    return {
      kind: "risky-operation",
      text: `Hard to undo: "${written(task, match)}"`,
      score,
      question,
      topic: "the safeguards",
    };
  });
}
