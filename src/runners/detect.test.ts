import { expect, it } from "vitest";
import { findProjects } from "./projects/index.js";

const cmake = (options) => `cmake -B build/credence${options}`;
const RAKE =
  'Rake::TestTask.new do |t|\n  t.libs << "test/lib"\n  t.ruby_opts << "-rhelper"\n  t.pattern = "test/unit/*.rb"\nend\n';

it.each([
  [["rspec"], { "spec/a_spec.rb": "" }],
  [["ruby -Ilib -Ispec -Itest './spec/**/*_spec.rb'"], { "spec/a_spec.rb": "require 'minitest/autorun'" }],
  [
    ["rspec", "ruby -Ilib -Itest './test/**/test_*.rb'"],
    { Gemfile: "", "spec/a_spec.rb": "", "test/test_a.rb": "" },
  ],
  [
    ["ruby -Ilib -Itest -Itest/lib -rhelper './test/unit/*.rb'"],
    { Rakefile: RAKE, "test/unit/a.rb": "", "test/lib/helper.rb": "" },
  ],
  [["bin/rails test"], { Gemfile: "", "bin/rails": "", "test/models/a_test.rb": "" }],
  [[], { Gemfile: "", "test/fixtures/a_test.rb": "" }],
  [[], { "a.c": "", "tests/unity/auto/a.rb": "", "tests/unity/test/test_a.rb": "" }],
  [
    ["phpunit --no-coverage --bootstrap tests/bootstrap.php tests"],
    { "tests/ATest.php": "", "tests/bootstrap.php": "" },
  ],
  [
    ["phpunit --no-coverage -c tests/phpunit.xml"],
    { "composer.json": "{}", "tests/ATest.php": "", "tests/phpunit.xml": "" },
  ],
  [
    ["phpunit --no-coverage -c ci/unit.xml"],
    { "composer.json": '{"scripts": {"test": "phpunit -c ci/unit.xml --coverage-html out"}}' },
  ],
  [[], { "composer.json": "{}", "index.php": "" }],
  [[cmake(" -DA_NO_TESTS=OFF")], { "CMakeLists.txt": "IF (NOT A_NO_TESTS)\n  ENABLE_TESTING()\nENDIF ()" }],
  [
    [cmake(" -DWITH_TESTS=ON")],
    {
      "CMakeLists.txt":
        "if(WITH_TESTS AND GTest_FOUND)\n add_subdirectory(tests)\n if(SLOW_TESTS)\n  add_test(a a)\n endif()\nendif()",
    },
  ],
  [
    [cmake("")],
    { "CMakeLists.txt": "enable_testing()\nadd_test(a a)\nif(VALGRIND_TESTS)\n add_test(b b)\nendif()" },
  ],
  [
    [cmake("")],
    { "CMakeLists.txt": "enable_testing()", "a.c": "", Makefile: "test:\n\t$(CC) a.c && ./a.out\n" },
  ],
  [
    [cmake(" -DA_TESTS=ON")],
    {
      "CMakeLists.txt": "add_subdirectory(test)",
      "test/CMakeLists.txt": "if(NOT A_TESTS)\n return()\nendif()\nadd_test(a a)",
    },
  ],
  [[], { "CMakeLists.txt": "add_executable(a a.c)", "third_party/b/CMakeLists.txt": "enable_testing()" }],
  [["make -B check"], { "a.c": "", Makefile: "CFLAGS = -O2\ncheck: a\n\t./a\n" }],
  [[], { "a.c": "", Makefile: "CFLAGS = -O2\ncheck: install\n\ta\n" }],
  [["./configure"], { "configure.ac": "", configure: "", "tests/Makefile.am": "TESTS = a" }],
  [["dotnet test A.sln"], { "A.sln": "", "A.Tests/A.Tests.csproj": "" }],
  [
    ["dotnet test tests/B/B.csproj"],
    { "src/A.cs": "", "tests/B/B.csproj": '<PackageReference Include="xunit" />' },
  ],
])("finds %j (%#)", async (expected, files) => {
  const projects = await findProjects({
    root: "/nowhere",
    files: Object.keys(files),
    has: (path) => path in files,
    read: async (path) => files[path] ?? null,
    onDisk: () => false,
    onPath: () => true,
  });

  const lines = projects.flatMap(({ commands }) => commands.map(({ run }) => run));
  expect(lines.map((line) => line.replace(/ -e '.*?'| && .*/, ""))).toEqual(expected);
});
