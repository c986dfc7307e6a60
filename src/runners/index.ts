import { bun } from "./bun.js";
import { cargo } from "./cargo.js";
import { ctest } from "./ctest.js";
import { django } from "./django.js";
import { dotnet } from "./dotnet.js";
import { go } from "./go.js";
import { googletest } from "./googletest.js";
import { gradle } from "./gradle.js";
import { jest } from "./jest.js";
import { make } from "./make.js";
import { maven } from "./maven.js";
import { minitest } from "./minitest.js";
import { mocha } from "./mocha.js";
import { nodeTest } from "./node-test.js";
import { phpunit } from "./phpunit.js";
import { pytest } from "./pytest.js";
import { rspec } from "./rspec.js";
import type { Runner } from "./runner.js";
import { unittest } from "./unittest.js";
import { vitest } from "./vitest.js";

/** Where two could test one project, the first does. Any other program is read as JUnit XML or TAP, or by its exit code. */
export const RUNNERS: readonly Runner[] = [
  vitest,
  jest,
  mocha,
  nodeTest,
  bun,
  django,
  pytest,
  unittest,
  go,
  cargo,
  maven,
  gradle,
  rspec,
  minitest,
  phpunit,
  ctest,
  googletest,
  make,
  dotnet,
];

export function runnerOf(call: string, folder?: string): Runner | undefined {
  return RUNNERS.find(
    ({ command, isCalled }) => command.test(call) && (!folder || (isCalled?.(call, folder) ?? true)),
  );
}

/** The runners that can test a file such as this. */
export function runnersFor(path: string): Runner[] {
  return RUNNERS.filter(({ sources }) => sources.test(path));
}
