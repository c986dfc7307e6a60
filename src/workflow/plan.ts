import type { Config } from "../platform/config/config.js";
import type { AgentSpec } from "../platform/config/settings/agents.js";
import type { Flow } from "./flow/flow-types.js";

/** Everything about a run that is fixed when it starts. Later edits to the chart or credence.yaml do not reach it. */
export interface Plan {
  flow: Flow;
  chart: string;
  runtime: "embedded" | "temporal";
  /** The working folder that the run was started in, and its repository's main one. */
  root: string;
  project: string;
  /** The URL through which work passes between machines. Null when there is only this one. */
  remote: string | null;
  /** Those that do the work. The reviewers are in `config.agents`, under their roles' names too. */
  agents: Record<string, AgentSpec>;
  config: Config;
  /** The task is a stranger's text, and so is whatever agents make of it. */
  untrustedTask?: boolean;
  /** The branch that was checked out, for a pull request to go into. */
  baseBranch?: string;
  warnings?: string[];
}
