const MASK = "[masked]";
const SECRET_NAME =
  /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|(?:API|ACCESS|PRIVATE|SECRET)_?KEY)(?:_|$)|_KEY$/i;

/** Keys whose own form gives them away. Every repeat is bounded or anchored, to keep the scan linear. */
const KNOWN_FORMS: readonly RegExp[] = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[A-Za-z0-9+/=\s\\]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,
  /(?<![\w-])(?:sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,})/g,
  /(?<![\w-])(?:xox[abeprs]-[\w-]{10,}|npm_[A-Za-z0-9]{30,}|hf_[A-Za-z0-9]{30,}|AIza[\w-]{35}|crd_[\w-]{30,})/g,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g,
  /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g,
];

/** Secrets known by what stands before them, which is kept. */
const LABELLED: readonly RegExp[] = [
  /(\b(?:Bearer|Authorization: Basic) )[\w.~+/=-]{16,}/gi,
  /(:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /((?:token|secret|password|passwd|(?:api|access|secret)[_-]?key)["']? ?[=:] ?["']?)(?=[\w+/-]{0,100}\d)[\w+/=-]{12,}/gi,
];

/** Hides keys and tokens: well-known forms, labelled values, and the values of secret variables. */
export function maskSecrets(text: string, env: NodeJS.ProcessEnv = process.env): string {
  let masked = text;
  for (const [name, value] of Object.entries(env)) {
    if (value && value.length >= 8 && !value.startsWith("/") && SECRET_NAME.test(name)) {
      masked = masked.replaceAll(value, MASK);
    }
  }
  for (const form of KNOWN_FORMS) masked = masked.replace(form, MASK);
  for (const form of LABELLED) masked = masked.replace(form, `$1${MASK}`);
  return masked;
}

/** JSON text with every string in it masked. */
export function maskedJson(value: unknown): string {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => SECRET_NAME.test(name)));
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === "string" && item.length >= 8 ? maskSecrets(item, env) : item,
  );
}
