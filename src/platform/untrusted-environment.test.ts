import { expect, it } from "vitest";
import { untrustedEnvironment } from "./untrusted-environment.js";

it("keeps what toolchains need, and no key whatever its name", () => {
  const kept = { PATH: "/bin", HOME: "/h", LC_ALL: "C", VIRTUAL_ENV: "/v", CARGO_HOME: "/c" };
  const keys = [
    "ANTHROPIC_API_KEY",
    "DATABASE_URL",
    "SSH_AUTH_SOCK",
    "HTTPS_PROXY",
    "GOPROXY",
    "MY_PATH",
    "x",
  ];

  const env = untrustedEnvironment({ ...kept, ...Object.fromEntries(keys.map((name) => [name, "secret"])) });

  expect(env).toEqual(kept);
});
