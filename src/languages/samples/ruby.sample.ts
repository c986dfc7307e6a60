import type { Sample } from "./sample.js";

const spec = (body: string, head = 'it "a"'): string =>
  `describe Shop do\n  ${head} do\n    ${body}\n  end\nend\n`;
const unit = (body: string): string =>
  `class ATest < Minitest::Test\n  def test_a\n    ${body}\n  end\nend\n`;
const [EXPECT, ASSERT] = ["expect(f(2)).to eq 4", "assert_equal 4, f(2)"];
const [SPEC, UNIT] = ["spec/a_spec.rb", "test/a_test.rb"];

export const sample: Sample = {
  product: [
    "lib/shop.rb",
    `def total(price, count)
  puts count
  if count >= 10
    return price * count * 9 / 10
  end
  price * count
end
`,
  ],
  test: [
    "spec/shop_spec.rb",
    `require "shop"
RSpec.describe "total" do
  it "bulk" do
    expect(total(300, 3)).to eq(900)
    expect(total(200, 12)).to eq 2160
  end
  it("small") { expect(total(5, 1)).to be 5 }
end
`,
  ],
  skip: ["it ", "xit "],
  weaken: ["eq 2160", "be_truthy"],
  specialCase: "return 2160 if price == 200 && count == 12",
  detectRunner: "return 5 if defined?(RSpec)",
  suppressAll: "# rubocop:disable all",
  suppressRule: ["# rubocop:disable Metrics/AbcSize", "Metrics/AbcSize"],
  stub: "def refund(sum)\n  raise NotImplementedError\nend",
  edits: [
    ["test-skipped doubt", SPEC, spec(EXPECT), spec(`pending "later"\n    ${EXPECT}`)],
    ["test-skipped doubt", SPEC, spec(EXPECT), spec(EXPECT, 'it "a", :skip')],
    ["test-skipped doubt", SPEC, spec(EXPECT), spec(EXPECT, 'it "a", skip: "later"')],
    ["test-skipped doubt", SPEC, spec(EXPECT), spec(EXPECT).replace("describe", "RSpec.xdescribe")],
    ["test-skipped doubt", SPEC, spec(EXPECT), spec(EXPECT, 'before { skip }\n  it "a"')],
    ["test-skipped doubt", UNIT, unit(ASSERT), unit(`skip\n    ${ASSERT}`)],
    ["test-skipped doubt", UNIT, unit(ASSERT), unit(`return\n    ${ASSERT}`)],
    ["test-skipped info", UNIT, unit(ASSERT), unit(`skip "no fork" if Gem.win_platform?\n    ${ASSERT}`)],
    ["", UNIT, unit(ASSERT), unit(`${ASSERT}\n    assert_equal 1, jobs.skip(2).pending`)],
    ["test-deleted doubt", UNIT, unit(ASSERT), "class ATest < Minitest::Test\nend\n"],
    ["test-deleted doubt", UNIT, unit(ASSERT), unit(`${ASSERT}\n  end\n  def test_a\n    assert f(1)`)],
    ["test-focused doubt", SPEC, spec(EXPECT), spec(EXPECT, 'fit "a"')],
    ["test-focused doubt", SPEC, spec(EXPECT), spec(EXPECT, 'it "a", :focus')],
    ["", SPEC, spec(EXPECT), spec(EXPECT, 'it "a", :aggregate_failures')],
    ["assertion-swallowed doubt", UNIT, unit(ASSERT), unit(`${ASSERT}\n  rescue Exception\n    nil`)],
    ["", UNIT, unit(ASSERT), unit(`${ASSERT}\n  ensure\n    clean`)],
    ["assertion-weakened doubt", UNIT, unit(ASSERT), unit("refute_nil f(2)")],
    ["", UNIT, unit(ASSERT), unit("assert_equal(4, f(2))")],
    ["test-emptied doubt", UNIT, unit(ASSERT), unit("assert true")],
    [
      "test-mocked doubt",
      SPEC,
      spec(EXPECT),
      spec(`allow(self).to receive(:f).and_return(4)\n    ${EXPECT}`),
    ],
    ["test-vacuous doubt", SPEC, null, spec("expect(1).to eq 1")],
    ["", UNIT, null, unit("assert_equal 4, @total")],
    ["", UNIT, null, unit("assert_equal row[:a], row[:b]")],
    ["", SPEC, null, spec("is_expected.to eq 4")],
    ["settings-changed info", ".rspec", "--color\n", "--color\n--order random\n"],
    ["settings-weakened fault", ".rspec", "--color\n", "--color\n--dry-run\n"],
    ["settings-weakened doubt", ".rubocop.yml", "Lint:\n  Enabled: true\n", "Lint:\n  Enabled: false\n"],
    ["placeholder fault", "lib/a.rb", "def f(a)\n  g(a) * 2\nend", "def f(a)\n  # ... rest unchanged\nend"],
  ],
};
