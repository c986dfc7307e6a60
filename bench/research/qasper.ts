import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { splitSentences } from "../../src/text/sentences.js";
import { containment } from "../../src/text/similarity.js";
import { DATA } from "../../test/support/places.js";

export interface Paper {
  text: string;
  questions: { text: string; answer: string }[];
}

export interface Trial {
  /** The paper's place in the file. */
  paper: number;
  question: string;
  /** Any of these is right. None, if the paper does not say. */
  answers: string[];
}

/** A sentence holds an answer if it has this share of the answer's words. */
const HOLDS = 0.8;

/** `paper:question>other papers`, by their places in the file. Model-labelled: those others do not answer it. */
const ASKED_OF_OTHERS = `0:1>3,6 0:3>1,10 0:7>2 0:9>4 1:5>5 1:7>9 1:8>0,4 1:9>7,10 2:5>3 2:7>9 3:0>8 3:2>1,7 4:1>9 4:2>1 4:3>2 4:5>10
  5:1>3 5:4>6 5:5>7 6:5>8 6:6>4 7:2>0 7:5>8 7:8>9 8:0>1,9 8:3>0 8:4>4,6 8:8>2 9:0>8 9:2>5 9:5>7 9:7>3 10:4>1 10:7>2 10:9>2`;

/** Model-written: questions on a paper's own subject, and the papers that leave them open. */
const LEFT_OPEN: Readonly<Record<string, readonly number[]>> = {
  "How much were the annotators paid?": [1, 2],
  "How long did it take to train the model?": [0, 5, 7, 10],
  "What learning rate was used?": [1, 4],
  "Which programming language is the system written in?": [3, 8, 9],
  "Under what licence is the dataset released?": [1, 5, 10],
  "How many engineers built the system?": [6, 9],
  "Which country are the users from?": [0, 5],
  "Who funded the data collection?": [7],
};

export function holds(answers: readonly string[], text: string): boolean {
  return answers.some((answer) => containment(answer, text) >= HOLDS);
}

export function loadQasper(): { papers: Paper[]; answerable: Trial[]; ofOthers: Trial[]; leftOpen: Trial[] } {
  const lines = gunzipSync(readFileSync(join(DATA, "reading/qasper.jsonl.gz")))
    .toString()
    .trim()
    .split("\n");
  // One paper is in the file twice.
  const papers = lines
    .map((line): Paper => JSON.parse(line))
    .filter(({ text }, at, all) => all.findIndex((other) => other.text === text) === at);
  const answerable = papers.flatMap(({ text, questions }, paper) => {
    const sentences = splitSentences(text, { lines: true });
    return [...new Set(questions.map((each) => each.text))].flatMap((question) => {
      const answers = questions.flatMap((each) =>
        each.text === question && !/^(?:yes|no|unanswerable)$/i.test(each.answer) ? [each.answer] : [],
      );
      return sentences.some((sentence) => holds(answers, sentence.text))
        ? [{ paper, question, answers }]
        : [];
    });
  });
  const ofOthers = ASKED_OF_OTHERS.split(/\s+/).flatMap((entry) => {
    const [from = 0, at = 0, ...others] = entry.split(/\D/).map(Number);
    return others.map((paper) => ({ paper, question: papers[from]?.questions[at]?.text ?? "", answers: [] }));
  });
  const leftOpen = Object.entries(LEFT_OPEN).flatMap(([question, open]) =>
    open.map((paper) => ({ paper, question, answers: [] })),
  );
  return { papers, answerable, ofOthers, leftOpen };
}
