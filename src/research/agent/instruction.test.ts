import { expect, it } from "vitest";
import { comparedIn, requestsIn } from "./instruction.js";
import { filtered, scopeIn } from "./scope.js";

it.each([
  ["Please tell me about cool roofs.", ["ask Cool roofs"]],
  [
    "What is SPECTER and how is it trained? Keep it short.",
    ["ask What is SPECTER?", "ask How is SPECTER trained?"],
  ],
  [
    "What is SPECTER? What did it cost to train BERT?",
    ["ask What is SPECTER?", "ask What did it cost to train BERT?"],
  ],
  ["1. Do naps help?\n2. Why do we dream", ["ask Do naps help?", "ask Why do we dream?"]],
  ["Go deeper on the cost of roofs", ["deeper The cost of roofs"]],
  ["Now expand n4.", ["deeper n4"]],
  ["Do naps help? Focus on Smith et al.", ["ask Do naps help?", "only Smith et al."]],
  ["Give me a short overview of sleep", ["overview Sleep"]],
  ["According to Smith, what do naps do?", ["ask According to Smith, what do naps do?"]],
])("reads %j", (instruction, requests) => {
  expect(requestsIn(instruction).map(({ verb, text }) => `${verb} ${text}`)).toEqual(requests);
});

it.each([
  ["Compare cool roofs and green roofs", ["cool roofs", "green roofs"], []],
  ["Compare Raft with Paxos in terms of speed and safety", ["Raft", "Paxos"], ["speed", "safety"]],
  ["Compare the cost of tea, coffee and cocoa", ["tea", "coffee", "cocoa"], ["cost"]],
  ["What is the difference between TCP and UDP?", ["TCP", "UDP"], []],
  ["How does Raft differ from Paxos?", ["Raft", "Paxos"], []],
  ["How do Raft and Paxos compare on latency?", ["Raft", "Paxos"], ["latency"]],
  ["Raft vs. Paxos", ["Raft", "Paxos"], []],
])("reads %j as a comparison", (text, sides, points) => {
  expect(comparedIn(text)).toEqual({ sides, points });
});

it.each([
  "What baselines do they compare to?",
  "What are the differences between this dataset and older ones?",
])("reads %j as none", (text) => expect(comparedIn(text)).toBeUndefined());

const ALL = [
  { doc: "/p/lo.pdf", title: "S2ORC: An Open Corpus", authors: ["Lo, Kyle", "Wang, Lucy"], year: 2020 },
  { doc: "/p/k.pdf", title: "LongEval", authors: ["Krishna, Kalpesh", "Lo, Kyle"], year: 2023 },
  { doc: "/p/naps.md", title: "Naps", authors: ["Müller, Eva"], year: 2018 },
];

it.each([
  ["What corpus did Lo et al. build?", "What corpus did they build?", ["lo.pdf"]],
  ["According to Lo et al. (2023), what is hard?", "what is hard?", ["k.pdf"]],
  ["What is Lo et al.'s corpus?", "What is their corpus?", ["lo.pdf"]],
  ["What does Muller say about sleep?", "What do they say about sleep?", ["naps.md"]],
  ["Do naps help, according to Müller?", "Do naps help?", ["naps.md"]],
  ["What is measured in papers since 2020?", "What is measured?", ["lo.pdf", "k.pdf"]],
  ["What is measured in naps.md?", "What is measured?", ["naps.md"]],
  ["What is measured in the LongEval paper?", "What is measured?", ["k.pdf"]],
  ["What did Smith et al find?", "What did they find?", []],
  ["What happened in Paris 2020?", "What happened in Paris 2020?", undefined],
  ["What happened in 2020?", "What happened in 2020?", undefined],
])("finds the documents that %j names", (text, rest, docs) => {
  const scoped = scopeIn(text, ALL);
  expect([scoped.text, scoped.docs?.map((doc) => doc.slice(3))]).toEqual([rest, docs]);
  expect(scoped.absent !== undefined).toBe(docs?.length === 0);
});

it("filters by document, author and years together, and refuses what matches nothing", () => {
  const kept = (filters: object) => filtered(ALL, filters).kept.map(({ title }) => title?.slice(0, 4));
  expect(kept({ authors: ["lo"], years: "2021-" })).toEqual(["Long"]);
  expect(kept({ docs: ["naps.md", "open corpus"], years: "-2020" })).toEqual(["Naps", "S2OR"]);
  expect(() => kept({ docs: ["naps.md", "nope.pdf"] })).toThrow(/no document "nope.pdf"/);
  expect(() => kept({ authors: ["Smith"] })).toThrow(/by Smith/);
  expect(() => kept({ years: "recent" })).toThrow(/2018-2020/);
});
