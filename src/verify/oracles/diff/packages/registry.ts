import type { OracleContext } from "../../oracle.js";

export interface Manifest {
  path: string;
  text: string;
}

/** `direct`: a manifest names it. `indirect`: it comes with a package that one names. */
export interface Installed {
  /** As a manifest would name it. */
  name: string;
  declared: "direct" | "indirect" | "no";
}

/** Where a language's packages come from, if it loads whatever is installed. Compilers hold the others to their manifests. */
export interface Registry {
  /** The `family` of the languages. */
  family: string;
  /** The paths of files that declare packages. */
  manifests: RegExp;
  /** The package that an import would load, unless it is relative or built in. */
  packageOf(specifier: string): string | undefined;
  /** What is installed under each name, as the file `from` sees it. Names that load no package are left out. */
  find(
    names: readonly string[],
    from: string,
    manifests: readonly Manifest[],
    context: OracleContext,
  ): Promise<Map<string, Installed>>;
}
