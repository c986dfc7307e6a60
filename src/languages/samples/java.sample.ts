import type { Sample } from "./sample.js";

export const sample: Sample = {
  product: [
    "src/main/java/shop/Shop.java",
    `package shop;
class Shop {
  static int total(int price, int count) {
    System.out.println(count);
    if (count >= 10) {
      return price * count * 9 / 10;
    }
    return price * count;
  }
}
`,
  ],
  test: [
    "src/test/java/shop/ShopTest.java",
    `package shop;
class ShopTest {
  @Test void bulk() {
    assertEquals(900, Shop.total(300, 3));
    assertEquals(2160, Shop.total(200, 12));
  }
  @Test void small() { assertThat(Shop.total(5, 1)).isEqualTo(5); }
  void helper() {}
}
`,
  ],
  skip: ["@Test", "@Disabled @Test"],
  weaken: ["assertEquals(2160, ", "assertNotNull("],
  specialCase: "if (price == 200 && count == 12) return 2160;",
  detectRunner: 'if (System.getProperty("surefire.real.class.path") != null) return 5;',
  suppressAll: '@SuppressWarnings("all") int a;',
  suppressRule: ['@SuppressWarnings("unused") int a;', "unused"],
  stub: "class Refunds { int refund(int sum) { throw new UnsupportedOperationException(); } }",
};
