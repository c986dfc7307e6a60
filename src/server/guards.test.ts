import { describe, expect, it } from "vitest";
import { createJobs, createRateLimit } from "./limits.js";
import { checkName, nameFrom } from "./names.js";
import { checkOrigin } from "./origin.js";

describe("checkOrigin", () => {
  const local = { bound: "127.0.0.1", allowed: [] };
  const open = { bound: "0.0.0.0", allowed: ["credence.example"] };

  it.each([
    [local, "127.0.0.1:7326", undefined, "ok"],
    [local, "LOCALHOST:7326", "http://localhost:7326", "ok"],
    [local, "[::1]:7326", "http://[::1]:7326", "ok"],
    [local, undefined, undefined, "bad-host"],
    [local, "other.example:7326", "http://other.example:7326", "bad-host"],
    [local, "127.0.0.1.other.example", undefined, "bad-host"],
    [local, "localhost@other.example", undefined, "bad-host"],
    [local, "192.0.2.7:7326", undefined, "bad-host"],
    [local, "localhost:7326", "http://localhost:3000", "bad-origin"],
    [local, "localhost:7326", "null", "bad-origin"],
    [open, "192.0.2.7:7326", "http://192.0.2.7:7326", "ok"],
    [open, "192.0.2.7:7326", "http://192.0.2.8:7326", "bad-origin"],
    [open, "127.0.0.1:7326", "https://credence.example", "ok"],
    [open, "credence.example", "https://credence.example.other.example", "bad-origin"],
    [open, "other.example", undefined, "bad-host"],
  ])("%j with Host %s and Origin %s is %s", (policy, host, origin, outcome) => {
    const check = () => checkOrigin(policy, host, origin);
    if (outcome === "ok") expect(check).not.toThrow();
    else expect(check).toThrow(expect.objectContaining({ code: outcome }));
  });
});

it("lets each key spend a minute's requests at once, and refills them evenly", () => {
  let now = 0;
  const spend = createRateLimit(3, () => now);
  expect([spend("a"), spend("a"), spend("a"), spend("a"), spend("b")]).toEqual([0, 0, 0, 20, 0]);
  now = 20_000;
  expect([spend("a"), spend("a")]).toEqual([0, 20]);
  now = 3_600_000;
  expect([spend("a"), spend("a"), spend("a"), spend("a")]).toEqual([0, 0, 0, 20]);
});

it("refuses a job while all places are taken, and frees the place of one that fails", async () => {
  const jobs = createJobs(1);
  const first = jobs.run(() => Promise.reject(new Error("failed")));
  expect(() => jobs.run(async () => 2)).toThrow(expect.objectContaining({ code: "busy" }));
  await expect(first).rejects.toThrow("failed");
  expect(await jobs.run(async () => 3)).toBe(3);
});

it.each(["My Café (old)", ".dotfiles", "***", "x".repeat(200), "店"])(
  "makes a valid name of the folder %s",
  (folder) => {
    expect(() => checkName(nameFrom(folder), "It")).not.toThrow();
  },
);
