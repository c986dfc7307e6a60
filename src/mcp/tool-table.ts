import type { Tool } from "./tool.js";
import { researchTools } from "./tools/research.js";

export const TOOLS: readonly Tool[] = [...researchTools];
