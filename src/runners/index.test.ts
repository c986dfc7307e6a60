import { expect, it } from "vitest";
import { RUNNERS } from "./index.js";

it.each(RUNNERS.filter(({ bail }) => bail))(
  "$name undoes its flag for stopping at a failure",
  ({ bail, keepGoing }) => {
    const call = `runner test ${bail}`;
    expect(keepGoing?.(call) ?? call).not.toBe(call);
  },
);
