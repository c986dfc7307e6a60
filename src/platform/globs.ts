import picomatch from "picomatch";

/**
 * Matches paths as users expect from .gitignore: a folder takes in what is under it, a pattern with
 * no slash matches at any depth, `!` takes paths out again, and the last pattern that matches decides.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = patterns.map((pattern) => {
    const negated = pattern.startsWith("!");
    const written = pattern.slice(negated ? 1 : 0).replace(/\/+$/, "");
    const glob =
      written === "." ? "**" : written.includes("/") ? written.replace(/^\.?\//, "") : `**/${written}`;
    return { negated, matches: picomatch([glob, `${glob}/**`], { dot: true }) };
  });
  const otherwise = rules.every((rule) => rule.negated);
  return (path) => {
    const rule = rules.findLast(({ matches }) => matches(path));
    return rule ? !rule.negated : otherwise;
  };
}

/** A pattern that matches this path alone. */
export function literalGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}
