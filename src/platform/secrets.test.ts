import { expect, it } from "vitest";
import { maskedJson, maskSecrets } from "./secrets.js";

const random = "a1B2c3D4".repeat(5);

it.each([
  [`key sk-ant-${random} end`, "key [masked] end"],
  [`ghp_${random}`, "[masked]"],
  [`AKIA${"A1".repeat(8)}`, "[masked]"],
  [`Authorization: Bearer ${random}`, "Authorization: Bearer [masked]"],
  ["postgres://me:hunter2@localhost/db", "postgres://me:[masked]@localhost/db"],
  [`"api_key": "${random}"`, '"api_key": "[masked]"'],
  ["-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----.", "[masked]."],
  ["it printed plain-words-only", "it printed [masked]"],
])("masks %j", (text, masked) => {
  expect(maskSecrets(text, { DEPLOY_TOKEN: "plain-words-only" })).toBe(masked);
});

it.each([
  "const token = readTokenFromDisk();",
  `commit ${"a1".repeat(20)}`,
  "task-list-with-a-long-name-in-it",
  "http://localhost:8080/a@b",
])("leaves %j alone", (text) => {
  expect(maskSecrets(text, { HOME: "localhost" })).toBe(text);
});

it("masks every string of a value", () => {
  expect(JSON.parse(maskedJson({ a: [`ghp_${random}`], n: 1 }))).toEqual({ a: ["[masked]"], n: 1 });
});
