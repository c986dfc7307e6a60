import { CredenceError } from "../platform/errors.js";
import type { Queries } from "../platform/store/database.js";
import { checkName } from "./names.js";

export const OFFER_KINDS = ["project", "chart", "kb"] as const;
export type OfferKind = (typeof OFFER_KINDS)[number];

/** Something that callers may choose by name. Only the operator, at the command line, names a path. */
export interface Offer {
  kind: OfferKind;
  name: string;
  /** A project's folder or a chart's file. */
  path: string | null;
  /** The folder that a chart runs in. */
  folder: string | null;
}

export async function addOffer(db: Queries, offer: Offer): Promise<Offer> {
  checkName(offer.name, "The name");
  const { kind, name, path, folder } = offer;
  const changed = await db.run(
    `INSERT INTO api_offers (kind, name, path, folder) VALUES (?, ?, ?, ?)
     ON CONFLICT (kind, name) DO UPDATE SET folder = excluded.folder
     WHERE COALESCE(api_offers.path, '') = COALESCE(excluded.path, '')`,
    [kind, name, path, folder],
  );
  if (changed === 1) return offer;
  throw new CredenceError(
    "already-exists",
    `Another ${kind} is registered as "${name}". Give --name, or run \`credence register remove ${kind} ${name}\`.`,
  );
}

export async function removeOffer(db: Queries, kind: OfferKind, name: string): Promise<void> {
  if ((await db.run("DELETE FROM api_offers WHERE kind = ? AND name = ?", [kind, name])) === 1) return;
  throw new CredenceError(
    "not-found",
    `No ${kind} is registered as "${name}". \`credence register\` lists them.`,
  );
}

export function listOffers(db: Queries): Promise<Offer[]> {
  return db.all<Offer>("SELECT kind, name, path, folder FROM api_offers ORDER BY kind, name");
}

/** What one server offers: whatever is registered, and the repository that it was started in. */
export interface Catalogue {
  list(kind: OfferKind): Promise<Offer[]>;
  /** Without a name, the server's own project, or the only one. */
  project(name: string | undefined): Promise<{ name: string; path: string }>;
  chart(name: string): Promise<{ path: string; folder: string }>;
  /** Every knowledge base is offered until the operator registers some. */
  kbFilter(): Promise<(name: string) => boolean>;
  /** Throws unless that knowledge base is offered. */
  kb(name: string): Promise<string>;
}

function notOffered(kind: OfferKind, name: string | undefined, offers: readonly Offer[]): CredenceError {
  const choices = offers.length > 0 ? `Choose among: ${offers.map((offer) => offer.name).join(", ")}.` : "";
  const problem = name === undefined ? `No ${kind} was named.` : `This server offers no ${kind} "${name}".`;
  const mend = choices || `The operator can add one with \`credence register ${kind}\`.`;
  return new CredenceError(name === undefined ? "bad-request" : "not-found", `${problem} ${mend}`, {
    inPage: `${problem} ${choices || `Ask whoever runs this server to offer a ${kind}.`}`,
  });
}

export function createCatalogue(db: Queries, own: Offer | undefined): Catalogue {
  async function list(kind: OfferKind): Promise<Offer[]> {
    const offers = (await listOffers(db)).filter((offer) => offer.kind === kind);
    if (kind !== own?.kind) return offers;
    const registered = offers.find((offer) => offer.path === own.path);
    const name = offers.some((offer) => offer.name === own.name) ? `${own.name}-here` : own.name;
    return [registered ?? { ...own, name }, ...offers.filter((offer) => offer !== registered)];
  }
  async function kbFilter(): Promise<(name: string) => boolean> {
    const offers = await list("kb");
    return (name) => offers.length === 0 || offers.some((offer) => offer.name === name);
  }
  return {
    list,
    kbFilter,
    async project(name) {
      const offers = await list("project");
      const usual = own || offers.length === 1 ? offers[0] : undefined;
      const found = name === undefined ? usual : offers.find((offer) => offer.name === name);
      if (!found?.path) throw notOffered("project", name, offers);
      return { name: found.name, path: found.path };
    },
    async chart(name) {
      const offers = await list("chart");
      const found = offers.find((offer) => offer.name === name);
      if (!found?.path || !found.folder) throw notOffered("chart", name, offers);
      return { path: found.path, folder: found.folder };
    },
    async kb(name) {
      if ((await kbFilter())(name)) return name;
      throw notOffered("kb", name, await list("kb"));
    },
  };
}
