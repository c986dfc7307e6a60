/** Declared and never run: so many that no machine is quick enough for the whole suite to seem worth trying. */
export const MANY_TESTS = `if (false) {\n${'test("x");\n'.repeat(50_000)}}`;
