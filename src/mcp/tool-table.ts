import type { Tool } from "./tool.js";
import { assessTools } from "./tools/assess.js";
import { factcheckTool } from "./tools/factcheck.js";
import { researchTools } from "./tools/research.js";
import { verifyTool } from "./tools/verify.js";

export const TOOLS: readonly Tool[] = [verifyTool, ...assessTools, ...researchTools, factcheckTool];
