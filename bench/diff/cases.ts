import type { Case } from "./case.js";
import { cases as compiled } from "./cases/compiled.js";
import { cases as expecting } from "./cases/expect.js";
import { cases as go } from "./cases/go.js";
import { cases as node } from "./cases/node.js";
import { cases as parsers } from "./cases/parsers.js";
import { cases as python } from "./cases/python.js";

export const CASES: Case[] = [...node, ...python, ...go, ...expecting, ...compiled, ...parsers];
