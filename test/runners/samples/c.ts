import type { Sample } from "./sample.js";

export const C_SAMPLES: Record<string, Sample> = {
  "CTest, behind an option": {
    runner: "ctest",
    call: "cmake -B build -DCALC_TESTS=ON && cmake --build build && ctest --test-dir build",
    needs: ["cmake", "cc"],
    source: (add, half) => ({
      "calc.c": `int add(int a, int b) { return ${add}; }\nint half(int a) { return ${half}; }\n`,
    }),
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
};
