import { closest, distance } from "fastest-levenshtein";
import { baseName } from "../../languages/paths.js";
import { PATH, PRODUCT_NAME } from "../change-claims.js";
import { type Finding, type Rule, type Task, written } from "./task.js";

const PRONOUN =
  /^\W*(?:(?:please|can you|could you|just) )*\w+(?: (?:up|out|at|into|with))? (?:it|them|(?:this|that|these|those)(?= ?[.,!?]|$| (?:to|in|into|for|up|out|more|less|better|work|faster|look|one|thing|please|and)\b))\b|^\W*(?:it|this|that)(?:'s| is| does| doesn't| isn't| won't)\b/;
const ELSEWHERE =
  /\b(?:as (?:we )?(?:discussed|agreed|before|usual|last time)|(?:we|you|i) (?:discussed|talked about|mentioned|agreed on|spoke about)|like (?:before|last time|the other \w+)|the (?:usual|other one|thing)|that (?:thing|bug|issue|file|one|problem)|same as (?:before|last \w+)|you know (?:the|what|which)|from (?:yesterday|earlier|the (?:meeting|call))|the attached|see attached)\b/;
const OUTSIDE =
  /!\[[^\]\n]{0,100}\]\(|<img |\b(?:see|per|in|from|of|to|at|issue|ticket|pr):? (?:#\d{2,}|[A-Z]{2,}-\d{2,}\b(?<!UTF-\d+|SHA-\d+|ISO-\d+)|https?:\/\/\S*(?:issues?|pull|ticket|browse|discussions?|questions|groups|forum|docs\.google)\b)/i;
/** The file is one that the task makes. */
const IS_NEW =
  /\b(?:create|creates|add|new|write|generate|make|save|output|export|scaffold|touch|called|named|produce)\b(?:(?! (?:to|in|from|of|for) ).){0,40}$|\b(?:rename|move|copy|extract|split|save|export|write|convert|output|put)\b.{0,120}\b(?:to|into|as) \W{0,3}$|\bnew (?:\w+ )?(?:file|module|test|page)\b.{0,12}$/i;

function undefinedReference(text: string, score: number, question: string): Finding {
  return { kind: "undefined-reference", text, score, question, topic: "what is referred to" };
}

export const undefinedReferences: Rule = (task) => {
  const { own, source, isBrief, hasContext } = task;
  const found: Finding[] = [];
  // In "translate this: …" the thing itself follows.
  const pronoun = isBrief && !hasContext && !/[:\n]\s*\S|["“`]/.test(source) && PRONOUN.exec(own);
  const match = (!hasContext && ELSEWHERE.exec(own)) || pronoun;
  if (match) {
    const phrase = written(task, match);
    found.push(
      undefinedReference(
        `It refers to something that is not here: "${phrase}"`,
        isBrief ? 0.42 : 0.85,
        `What does "${phrase}" refer to?`,
      ),
    );
  }
  const outside = OUTSIDE.exec(source);
  if (outside) {
    const text = "Part of the task is in a link, a ticket or a picture";
    found.push(
      undefinedReference(
        text,
        isBrief ? 0.62 : 0.74,
        "Can the agent open it? If not, paste in what matters.",
      ),
    );
  }
  return found;
};

function namedFiles({ source, own, isBrief }: Task): { path: string; isNew: boolean }[] {
  return Array.from(source.matchAll(PATH))
    .slice(0, 50)
    .filter(
      ({ 0: path, index }) =>
        own[index] !== " " &&
        !PRODUCT_NAME.test(path) &&
        !path.startsWith("/") &&
        (isBrief || own[index] !== "¤"),
    )
    .map(({ 0: path, index }) => ({
      path: path.replace(/^\.\//, ""),
      isNew: IS_NEW.test(source.slice(Math.max(0, index - 160), index)),
    }));
}

/** The files that the task makes, which later steps of a plan may then name. */
export function newFiles(task: Task): string[] {
  return namedFiles(task).flatMap(({ path, isNew }) => (isNew ? path : []));
}

export const missingFiles: Rule = (task) => {
  const { files, exists } = task.project;
  if (!files) return [];
  const made = newFiles(task);
  const isThere = (path: string): boolean =>
    [made, files].some((list) => list.some((file) => file === path || file.endsWith(`/${path}`))) ||
    exists(path);
  const missing = [...new Set(namedFiles(task).map(({ path }) => path))].filter((path) => !isThere(path));
  // A long report also names the files of its examples, in any language.
  const likely = task.isBrief
    ? missing
    : missing.filter(
        (path) => path.includes("/") && files.some((file) => file.startsWith(`${path.split("/")[0]}/`)),
      );
  return likely.slice(0, 3).map((path) => {
    const near =
      files.find((file) => baseName(file).toLowerCase() === baseName(path).toLowerCase()) ??
      (files.length > 0 ? closest(path, files) : "");
    const isNear =
      baseName(near).toLowerCase() === baseName(path).toLowerCase() ||
      distance(path, near) <= Math.min(3, path.length / 4);
    const question = isNear ? `Did you mean ${near}?` : `Which file is meant, or should ${path} be created?`;
    return {
      kind: "missing-file",
      text: `${path} does not exist`,
      score: task.isBrief ? 0.45 : 0.62,
      question,
      topic: `which file is meant by ${path}`,
    };
  });
};
