/** This area's top-level keys in credence.yaml. */
export const insightSettings = {};
