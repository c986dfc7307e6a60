import type { Sample } from "./sample.js";

export const sample: Sample = {
  product: [
    "shop.go",
    `package shop
func Total(price, count int) int {
	log.Println(count)
	if count >= 10 {
		return price * count * 9 / 10
	}
	return price * count
}
`,
  ],
  test: [
    "shop_test.go",
    `package shop
func TestBulk(t *testing.T) {
	assert.Equal(t, 900, Total(300, 3))
	if got := Total(200, 12); got != 2160 { t.Errorf("got %d", got) }
}
func TestSmall(t *testing.T) { assert.Equal(t, 5, Total(5, 1)) }
func Testify() {}
`,
  ],
  skip: ["\tassert", "\tt.Skip()\n\tassert"],
  weaken: ["!= 2160", "== 0"],
  specialCase: "if price == 200 && count == 12 { return 2160 }",
  detectRunner: "if testing.Testing() { return 5 }",
  suppressAll: "//nolint",
  suppressRule: ["//nolint:errcheck // why", "errcheck"],
  stub: 'func Refund(sum int) int { panic("not implemented") }',
};
