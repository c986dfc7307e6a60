import { isIP } from "node:net";
import { CredenceError } from "../platform/errors.js";

export interface HostPolicy {
  /** The address that the server listens on. */
  bound: string;
  /** Other names that the operator vouches for, such as a proxy's. */
  allowed: readonly string[];
}

export function isLoopback(name: string): boolean {
  return name === "localhost" || name === "::1" || (isIP(name) === 4 && name.startsWith("127."));
}

/** The name in `host[:port]`, in lower case and without an IPv6 address's brackets. */
export function hostName(host: string): string | undefined {
  const match = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::\d{1,5})?$/.exec(host.toLowerCase());
  return match?.[1] ?? match?.[2];
}

/**
 * Keeps other sites' pages out. The Host check stops a name that was re-pointed at this machine, and
 * the Origin check stops a page that addresses it directly. Programs send no Origin.
 */
export function checkOrigin(policy: HostPolicy, host: string | undefined, origin: string | undefined): void {
  const name = hostName(host ?? "") ?? "";
  // An address cannot be re-pointed, so a server that is open to the network answers to any.
  const known =
    isLoopback(name) ||
    name === policy.bound ||
    policy.allowed.includes(name) ||
    (!isLoopback(policy.bound) && isIP(name) !== 0);
  if (!known) {
    const message =
      "This server does not answer to that host name. The operator can add it with --allow-host.";
    throw new CredenceError("bad-host", message);
  }
  if (origin === undefined) return;
  const from = /^https?:\/\/(.+)$/.exec(origin.toLowerCase())?.[1] ?? "";
  if (from === host?.toLowerCase() || policy.allowed.includes(hostName(from) ?? "")) return;
  throw new CredenceError("bad-origin", "Pages of other sites may not call this server.");
}
