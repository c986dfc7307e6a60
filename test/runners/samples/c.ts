import type { Sample } from "./sample.js";

const source = (add: string, half: string) => ({
  "calc.c": `int add(int a, int b) { return ${add}; }\nint half(int a) { return ${half}; }\n`,
});
const asserting = (claim: string) =>
  `#include <assert.h>\nint add(int, int), half(int);\nint main(void) { assert(${claim}); }\n`;

export const C_SAMPLES: Record<string, Sample> = {
  "CTest, behind an option": {
    runner: "ctest",
    call: "cmake -B build -DCALC_TESTS=ON && cmake --build build && ctest --test-dir build",
    needs: ["cmake", "cc"],
    source,
    test: "tests/checks.c",
    files: {
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.10)
project(CALC C)
option(\${PROJECT_NAME}_TESTS "Build the tests" OFF)
add_library(calc calc.c)
if(\${PROJECT_NAME}_TESTS)
  enable_testing()
  add_executable(checks tests/checks.c)
  target_link_libraries(checks calc)
  add_test(adds checks add)
  add_test(halves checks half)
endif()
`,
      "tests/checks.c": `#include <assert.h>
int add(int, int), half(int);
int main(int count, char **words) {
  if (words[1][0] == 'a') assert(add(2, 3) == 5);
  else assert(half(8) == 4);
}
`,
    },
  },
  Automake: {
    runner: "make",
    call: "autoreconf -fi && ./configure && make check",
    needs: ["autoreconf", "automake", "cc"],
    source,
    test: "adds.c",
    otherTest: "halves.c",
    files: {
      "configure.ac":
        "AC_INIT([calc], [1])\nAM_INIT_AUTOMAKE([foreign no-dependencies])\nAC_PROG_CC\nAC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n",
      "Makefile.am":
        "check_PROGRAMS = adds halves\nadds_SOURCES = adds.c calc.c\nhalves_SOURCES = halves.c calc.c\nTESTS = $(check_PROGRAMS)\n",
      "adds.c": asserting("add(2, 3) == 5"),
      "halves.c": asserting("half(8) == 4"),
    },
  },
};
