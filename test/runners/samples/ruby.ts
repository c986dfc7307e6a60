import type { Sample } from "./sample.js";

const source = (add: string, half: string) => ({
  "lib/calc.rb": `def add(a, b)\n  ${add}\nend\n\ndef half(a)\n  ${half}\nend\n`,
});
const unit = (library: string, parent: string) => `require "${library}"
require "calc"
class CalcTest < ${parent}
  def test_adds = assert_equal(5, add(2, 3))
  def test_halves = assert_equal(4, half(8))
end
`;

export const RUBY_SAMPLES: Record<string, Sample> = {
  "RSpec, with a bundle that is not installed": {
    runner: "rspec",
    call: "rspec spec",
    needs: ["rspec"],
    source,
    test: "spec/calc_spec.rb",
    files: {
      Gemfile: 'gem "rspec"\ngem "not-installed"\n',
      "spec/calc_spec.rb": `require "bundler"
Bundler.setup
require "calc"
RSpec.describe "calc" do
  it("adds") { expect(add(2, 3)).to eq 5 }
  it("halves") { expect(half(8)).to eq 4 }
end
`,
    },
  },
  Minitest: {
    runner: "minitest",
    call: "rake test TEST=test/calc_test.rb",
    needs: ["rake"],
    source,
    test: "test/calc_test.rb",
    files: {
      Rakefile: 'require "rake/testtask"\nRake::TestTask.new { |t| t.pattern = "test/*_test.rb" }\n',
      "test/calc_test.rb": unit("minitest/autorun", "Minitest::Test"),
    },
  },
  "test-unit": {
    runner: "minitest",
    call: "ruby -Ilib test/test_calc.rb",
    needs: ["ruby"],
    source,
    test: "test/test_calc.rb",
    files: { "test/test_calc.rb": unit("test/unit", "Test::Unit::TestCase") },
  },
};
