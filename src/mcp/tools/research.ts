import type { Tool } from "../tool.js";

export const researchTools: readonly Tool[] = [];
