import { expect, it } from "vitest";
import { parseTasks } from "./task-list.js";

it.each([
  ["one\n\ntwo \r\n", ["one", "two"]],
  ["# Title\n1. one\n2) two\n#12 is next", ["one", "two", "#12 is next"]],
  ["  - one\n    - detail\n  - [X] done\n    more\n  - [ ] two", ["one\n- detail", "two"]],
])("reads the tasks in %j", (text, tasks) => {
  expect(parseTasks(text)).toEqual(tasks);
});
