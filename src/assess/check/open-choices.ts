// What a new feature is to be built on: named in the task, already chosen by the project, or open.
import { AREAS, type Area } from "./areas.js";
import type { Project } from "./project.js";
import type { Lookup, Request } from "./request.js";

/** A change to one small thing, whatever system it is part of. */
const SMALL_PART =
  /\b(?:tests?|comments?|docstrings?|docs|logs?|lines?|fields?|columns?|flags?|options?|parameters?|arguments?|buttons?|links?|labels?|types?|checks?|index|headers?|section|entry|note|icon|tooltip|constant|helper|function|method|property)$/;
/** Code, or "the existing client", names a choice that no table could list. */
const POINTS_AT_ONE =
  /\b(?:using|with|via|use) (?:the )?§|\b(?:existing|current|built-in|standard library|native)\b|\bthe \S+ (?:library|package|module|crate|gem)\b/;
const TECHNOLOGY = /(?<=\b(?:with|using|via|over) )[A-Z][a-z]*[A-Z]?[A-Za-z]{2,}\b(?![.(]\w)/;

function open(text: string, question: string, topic: string): Lookup {
  return { kind: "open-choice", text, score: 0.65, question, topic };
}

function areaChoice({ name, choices, asks }: Area, { known }: Request, { dependencies }: Project): Lookup[] {
  const named = new RegExp(`(?<![a-z\\d])(?:${choices})(?![a-z\\d])`);
  if (named.test(known)) return [];
  const topic = /^.[a-z ]+$/.test(name) ? name.toLowerCase() : name;
  const chosen = dependencies.find((dependency) => named.test(dependency) || asks.test(dependency));
  return [
    chosen
      ? { fact: `The project has chosen its ${topic}: ${chosen}.` }
      : open(`${name} choice not specified`, `Which ${topic} should be used?`, `the ${topic}`),
  ];
}

/** Packages are often named for a technology's last word, or its initials. */
async function technologyChoice(name: string, project: Project): Promise<Lookup> {
  const parts = name
    .replace(/(?<=[a-z]{4})s$/, "")
    .split(/(?<=[a-z])(?=[A-Z])/)
    .map((part) => part.toLowerCase());
  const [last = "", initials] = [parts.at(-1), parts.map((part) => part[0]).join("")];
  const chosen = project.dependencies.find(
    (dependency) => dependency === initials || dependency.includes(last.length > 3 ? last : parts.join("")),
  );
  const [place] = chosen ? [chosen] : await project.search(new RegExp(parts.join("[-_]?"), "i"));
  return place
    ? { fact: `The project already uses ${name}: ${place}.` }
    : open(
        `Nothing in the project uses ${name} yet`,
        `Which library should provide ${name}?`,
        `the library for ${name}`,
      );
}

export async function lookUpChoices(request: Request, project: Project): Promise<Lookup[]> {
  const added = request.orders
    .slice(0, request.isBrief ? undefined : 1)
    .filter(({ action }) => action === "add");
  const features = added.filter(({ object }) => !SMALL_PART.test(object.at(-1)?.key ?? ""));
  if (features.length === 0 || POINTS_AT_ONE.test(request.own)) return [];
  const asked = features
    .map(({ object }) => `add ${object.map(({ text }) => text).join(" ")}`.toLowerCase())
    .join("\n");
  const areas = AREAS.filter(({ asks }) => asks.test(asked));
  const technology = TECHNOLOGY.exec(features[0]?.words ?? "")?.[0];
  if (areas.length > 0 || !technology || !project.files)
    return areas.flatMap((area) => areaChoice(area, request, project));
  return [await technologyChoice(technology, project)];
}
