import { config } from "../../verify/support.js";
import type { Sample } from "./sample.js";

const call = "make -s calc_test && ./calc_test --gtest_color=no";
const shared = {
  needs: ["cmake", "c++", "/usr/include/gtest/gtest.h"],
  source: (add: string, half: string) => ({
    "calc.cc": `int add(int a, int b) { return ${add}; }\nint half(int a) { return ${half}; }\n`,
  }),
  test: "calc_test.cc",
};
const TESTS = {
  "calc_test.cc": `#include <gtest/gtest.h>
int add(int, int), half(int);
TEST(Calc, Adds) { EXPECT_EQ(add(2, 3), 5); }
TEST(Calc, Halves) { EXPECT_EQ(half(8), 4); }
`,
};

export const CPP_SAMPLES: Record<string, Sample> = {
  GoogleTest: {
    ...shared,
    runner: "googletest",
    call,
    files: {
      ...TESTS,
      ...config([{ type: "command", run: call }]),
      ".gitignore": "*.o\ncalc_test\n",
      Makefile: "calc_test: calc.o calc_test.o\n\t$(CXX) $^ -lgtest -lgtest_main -pthread -o $@\n",
    },
  },
  "GoogleTest in a CMake project that registers no test": {
    ...shared,
    runner: "ctest",
    call: "cmake -B build/credence && cmake --build build/credence && ctest --test-dir build/credence",
    files: {
      ...TESTS,
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.10)
project(calc CXX)
add_executable(calc_test EXCLUDE_FROM_ALL calc.cc calc_test.cc)
target_link_libraries(calc_test gtest gtest_main pthread)
`,
    },
  },
};
