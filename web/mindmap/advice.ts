/** Results advise a terminal. Each command has its place in the page. */
const IN_PAGE: readonly (readonly [RegExp, string])[] = [
  [/,? with `credence kb add`/g, " under Documents"],
  [/run `credence models pull`/g, "download the models under Documents"],
  [/`credence models pull --multilingual` reads/g, "The models for many languages, under Documents, read"],
  [/`credence models pull` adds them/g, "Download them under Documents"],
  [/ \(`credence map show [^`]*`\)/g, ""],
  [/`credence map add-sources [^`]*`/g, "press Add sources"],
  [/`credence map counter-claim`/g, "Counter-claim"],
  [/`credence research ("[^"]*")[^`]*`/g, "ask $1"],
];

export function inPageWords(text: string): string {
  return IN_PAGE.reduce((said, [command, words]) => said.replace(command, words), text);
}
