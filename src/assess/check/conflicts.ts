import { containment, terms } from "../../text/similarity.js";
import type { Order } from "../../text/task/orders.js";
import type { Finding, Request } from "./request.js";

const CHANGE_NOTHING =
  /\b(?:without (?:changing|modifying|touching|editing)|(?:don't|do not) (?:change|modify|touch|edit)) (?:anything|any (?:of the )?(?:code|files?))\b(?! (?:else|other|outside|in|under|but|except|that))/;

function objectOf({ object }: Order): string {
  return object
    .flatMap(({ text, key }) => (/^(?:working|intact|unchanged|available)$/.test(key) ? [] : text))
    .join(" ");
}

function isSame(one: Order, other: Order): boolean {
  const [a, b] = [objectOf(one), objectOf(other)];
  return (
    terms(a).length > 0 &&
    containment(a, b) === 1 &&
    containment(b, a) === 1 &&
    one.rest.length - one.object.length < 2 &&
    other.rest.length - other.object.length < 2
  );
}

/** An order that the task also forbids, or that takes away what it says to keep. */
export function conflicts({ orders, prohibitions, own, isBrief }: Request): Finding[] {
  const given = orders.slice(0, 60);
  const ban = isBrief ? CHANGE_NOTHING.exec(own)?.[0] : undefined;
  const [pair] = given.flatMap((order) => {
    const kept = order.action === "remove" ? given.filter(({ action }) => action === "keep") : [];
    const opposite = [
      ...kept,
      ...prohibitions.slice(0, 60).filter(({ action }) => action === order.action),
    ].find((other) => isSame(order, other));
    const against = opposite?.words ?? (order.action === "other" ? undefined : ban);
    return against
      ? `"${order.words.replace(against, "").trim().slice(0, 80)}" against "${against.slice(0, 80)}"`
      : [];
  });
  if (!pair) return [];
  return [
    {
      kind: "conflict",
      text: `The wording conflicts: ${pair}`,
      score: 0.4,
      question: "Which of the two matters more?",
      topic: "the conflicting wishes",
    },
  ];
}
