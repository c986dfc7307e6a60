const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** A random id that is short enough to type, such as `run_7k2m9x4qab`. It is not a secret. */
export function newId(prefix: string): string {
  // Math.random keeps node:crypto, which is slow to load, out of the hook.
  const letters = Array.from({ length: 10 }, () => ALPHABET[Math.floor(Math.random() * ALPHABET.length)]);
  return `${prefix}_${letters.join("")}`;
}
