// File names as people write them, in more languages than have a file here.

/** A path in prose. */
export const PATH =
  /(?<![\w./@:-])(?:\.{0,2}\/)?(?:[\w@.+-]+\/)*[\w+-][\w.+-]*\.(?:[cm]?[jt]sx?|py|pyx|go|rs|java|kt|rb|php|c|h|cc|cpp|hpp|cs|swift|sh|sql|html|s?css|vue|svelte|json|ya?ml|toml|ini|cfg|xml|md|rst|txt|csv|tex|tf)\b(?![(\w]|\.\w)/g;
/** Written like a file, and none. */
export const PRODUCT_NAME = /^(?:node|next|vue|nuxt|express|react|d3|three|chart|nest)\.js$/i;
/** Files that list a project's dependencies. */
export const MANIFEST =
  /(?:^|\/)(?:package\.json|composer\.json|deno\.json|requirements[\w.-]*\.txt|pyproject\.toml|Pipfile|setup\.(?:py|cfg)|go\.mod|Cargo\.toml|Gemfile|pom\.xml|build\.gradle(?:\.kts)?|pubspec\.yaml|mix\.exs|[^/]+\.csproj)$/;
