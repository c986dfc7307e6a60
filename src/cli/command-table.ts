import type { Command } from "commander";

export interface CommandEntry {
  group: string;
  summary: string;
  /** It describes the other commands, so they are loaded with it. */
  loadsAll?: boolean;
  /** After a signal it still has a result to save and print, so it is waited for. */
  windsDown?: boolean;
  /** The module adds its arguments, options and action. Only the command that is run gets loaded. */
  load(): Promise<{ define(command: Command): void }>;
}

const START = "Start here:";
const JUDGE = "Judge work:";
const AGENT = "Inside your agent:";
const TEAM = "Run a team of agents:";
const RESEARCH = "Research:";
const LEARN = "Learn and tune:";
const SERVE = "Serve and maintain:";

export const COMMANDS: Readonly<Record<string, CommandEntry>> = {
  verify: {
    group: START,
    summary: "Check an agent's work: accept it, send it back, or look at it",
    load: () => import("./commands/verify.js"),
  },
  init: {
    group: START,
    summary: "Have your agent's work verified each time that it stops",
    load: () => import("./commands/init.js"),
  },
  research: {
    group: START,
    summary: "Answer a question from your documents, on a mindmap",
    windsDown: true,
    load: () => import("./commands/research.js"),
  },
  factcheck: {
    group: START,
    summary: "Check a draft's sentences against their sources",
    load: () => import("./commands/factcheck.js"),
  },
  log: { group: JUDGE, summary: "Show past decisions", load: () => import("./commands/log.js") },
  assess: {
    group: JUDGE,
    summary: "Score a transcript by the agent's words and behaviour",
    load: () => import("./commands/assess.js"),
  },
  check: {
    group: JUDGE,
    summary: "Look for trouble in a task or plan before work starts",
    load: () => import("./commands/check.js"),
  },
  audit: {
    group: JUDGE,
    summary: 'Count the "done" claims on this machine that had evidence',
    load: () => import("./commands/audit.js"),
  },
  handoff: {
    group: JUDGE,
    summary: "Brief the next agent or person",
    load: () => import("./commands/handoff.js"),
  },
  inbox: {
    group: JUDGE,
    summary: "List and answer what needs a person",
    load: () => import("./commands/inbox.js"),
  },
  doctor: {
    group: AGENT,
    summary: "Prove that each hook would fire and block",
    load: () => import("./commands/doctor.js"),
  },
  trust: {
    group: AGENT,
    summary: "Let hooks and MCP run this repository's commands",
    load: () => import("./commands/trust.js"),
  },
  gate: {
    group: AGENT,
    summary: "Pause the gate, set it to warn only, or switch it on",
    load: () => import("./commands/gate.js"),
  },
  uninstall: {
    group: AGENT,
    summary: "Remove the hooks and slash commands",
    load: () => import("./commands/uninstall.js"),
  },
  hook: {
    group: AGENT,
    summary: "Answer an agent's hook (the agent calls this)",
    load: () => import("./commands/hook.js"),
  },
  mcp: { group: AGENT, summary: "Serve the tools over MCP", load: () => import("./commands/mcp.js") },
  run: {
    group: TEAM,
    summary: "Run a task or an org chart",
    windsDown: true,
    load: () => import("./commands/run.js"),
  },
  runs: {
    group: TEAM,
    summary: "Show runs, their branches, questions and spend",
    load: () => import("./commands/runs.js"),
  },
  pause: {
    group: TEAM,
    summary: "Hold a run until it is resumed",
    load: () => import("./commands/pause.js"),
  },
  resume: {
    group: TEAM,
    summary: "Go on with a run",
    windsDown: true,
    load: () => import("./commands/resume.js"),
  },
  cancel: { group: TEAM, summary: "End a run for good", load: () => import("./commands/cancel.js") },
  kb: {
    group: RESEARCH,
    summary: "Add, list, search and remove documents",
    load: () => import("./commands/kb.js"),
  },
  claim: {
    group: RESEARCH,
    summary: "Score a statement against your documents",
    load: () => import("./commands/claim.js"),
  },
  map: {
    group: RESEARCH,
    summary: "Show, edit and export mindmaps",
    load: () => import("./commands/map.js"),
  },
  models: { group: RESEARCH, summary: "Set up local models", load: () => import("./commands/models.js") },
  thresholds: {
    group: LEARN,
    summary: "Show the assessment thresholds",
    load: () => import("./commands/thresholds.js"),
  },
  "set-threshold": {
    group: LEARN,
    summary: "Change an assessment threshold",
    load: () => import("./commands/set-threshold.js"),
  },
  feedback: {
    group: LEARN,
    summary: "Say whether accepted work was good",
    load: () => import("./commands/feedback.js"),
  },
  stats: {
    group: LEARN,
    summary: "Show how agents and checks have done",
    load: () => import("./commands/stats.js"),
  },
  tune: {
    group: LEARN,
    summary: "Propose thresholds from past outcomes",
    load: () => import("./commands/tune.js"),
  },
  serve: {
    group: SERVE,
    summary: "Start the web app and the HTTP API",
    windsDown: true,
    load: () => import("./commands/serve.js"),
  },
  token: {
    group: SERVE,
    summary: "Create, list and revoke API tokens",
    load: () => import("./commands/token.js"),
  },
  register: {
    group: SERVE,
    summary: "Choose the projects, charts and knowledge bases that the API offers",
    load: () => import("./commands/register.js"),
  },
  worker: {
    group: SERVE,
    summary: "Run a team's work from Temporal",
    windsDown: true,
    load: () => import("./commands/worker.js"),
  },
  db: {
    group: SERVE,
    summary: "Copy the store to or from PostgreSQL",
    load: () => import("./commands/db.js"),
  },
  gc: { group: SERVE, summary: "Remove old runs and scratch copies", load: () => import("./commands/gc.js") },
  completion: {
    group: SERVE,
    summary: "Print a shell completion script",
    loadsAll: true,
    load: () => import("./commands/completion.js"),
  },
};
