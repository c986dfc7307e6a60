import type { Source } from "../source.js";
import { agentNotes } from "./agent-notes.js";
import { github } from "./github.js";
import { gitlab } from "./gitlab.js";
import { hatch } from "./hatch.js";
import { just } from "./just.js";
import { make } from "./make.js";
import { mise } from "./mise.js";
import { nox } from "./nox.js";
import { packageScripts } from "./package-scripts.js";
import { pyprojectTasks } from "./pyproject-tasks.js";
import { taskfile } from "./taskfile.js";
import { testScript } from "./test-script.js";
import { tox } from "./tox.js";

/** The most trusted first: CI is run on every change, and prose may have gone stale. */
export const SOURCES: readonly Source[] = [
  github,
  gitlab,
  tox,
  nox,
  hatch,
  pyprojectTasks,
  just,
  mise,
  taskfile,
  make,
  packageScripts,
  testScript,
  agentNotes,
];
