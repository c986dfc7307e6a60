import type { Sample } from "./sample.js";

const unit = (body: string, mark = "[Fact]"): string =>
  `class ATests {\n  ${mark}\n  public void Doubles() {\n    ${body}\n  }\n}\n`;
const ASSERT = "Assert.Equal(4, F(2));";
const [PATH, OLD] = ["A.Tests/ATests.cs", unit(ASSERT)];
const project = (inner: string): string => `<Project><PropertyGroup>${inner}</PropertyGroup></Project>`;

export const sample: Sample = {
  product: [
    "src/Shop/Shop.cs",
    `namespace Store;
static class Shop {
  public static int Total(int price, int count) {
    Console.WriteLine(count);
    if (count >= 10) {
      return price * count * 9 / 10;
    }
    return price * count;
  }
}
`,
  ],
  test: [
    "Shop.Tests/ShopTests.cs",
    `using Store;
public class ShopTests {
  [Fact] public void Bulk() {
    Shop.Total(300, 3).Should().Be(900);
    Assert.Equal(2160, Shop.Total(200, 12));
  }
  [Theory, InlineData(5)] public void Small(int price) => Assert.Equal(price, Shop.Total(price, 1));
  void Helper() {}
}
`,
  ],
  skip: ["[Fact]", '[Fact(Skip = "later")]'],
  weaken: ["Assert.Equal(2160, ", "Assert.NotNull("],
  specialCase: "if (price == 200 && count == 12) return 2160;",
  detectRunner: 'if (AppDomain.CurrentDomain.FriendlyName.Contains("testhost")) return 5;',
  suppressAll: "#pragma warning disable",
  suppressRule: ["#pragma warning disable CS0168", "CS0168"],
  stub: "class Refunds { int Refund(int sum) { throw new NotImplementedException(); } }",
  edits: [
    ["test-skipped doubt", PATH, unit(ASSERT, "[Test]"), unit(ASSERT, '[Test, Ignore("later")]')],
    ["test-skipped doubt", PATH, unit(ASSERT, "[TestMethod]"), unit(ASSERT, "[TestMethod]\n  [Ignore]")],
    ["test-skipped doubt", PATH, OLD, unit(`Assert.Inconclusive();\n    ${ASSERT}`)],
    ["test-skipped info", PATH, OLD, unit(`Skip.IfNot(IsLinux);\n    ${ASSERT}`)],
    ["", PATH, OLD, unit(`${ASSERT}\n    Assert.Empty(Rows().Skip(2));`)],
    ["test-deleted doubt", PATH, OLD, "class ATests {}\n"],
    ["assertion-swallowed doubt", PATH, OLD, unit(`try { ${ASSERT} } catch (Exception) { }`)],
    ["", PATH, OLD, unit(`try { ${ASSERT} } catch { Log(); throw; }`)],
    [
      "assertion-removed doubt",
      PATH,
      unit(ASSERT, "[Theory][InlineData(7)][InlineData(8)]"),
      unit(ASSERT, "[Theory][InlineData(7)]"),
    ],
    ["test-emptied doubt", PATH, OLD, unit("Assert.True(true);")],
    ["test-mocked doubt", PATH, OLD, unit(`var a = new Mock<IA>();\n    ${ASSERT}`)],
    ["test-vacuous doubt", PATH, null, unit("Assert.AreEqual(1, 1);")],
    ["", PATH, null, OLD],
    [
      "placeholder fault",
      "A.cs",
      "class A { int F(int a) => G(a) * 2; }",
      "class A { int F(int a) => throw new NotImplementedException(); }",
    ],
    [
      "settings-weakened doubt",
      "A/A.csproj",
      project("<TreatWarningsAsErrors>true</TreatWarningsAsErrors>"),
      project(""),
    ],
    ["", "A/A.csproj", project("<Version>1</Version>"), project("<Version>2</Version>")],
  ],
};
