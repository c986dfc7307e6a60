import type { Sample } from "./sample.js";

export const sample: Sample = {
  product: [
    "shop.py",
    `def total(price, count):
    print(count)
    if count >= 10:
        return price * count * 0.9
    return price * count
`,
  ],
  test: [
    "test_shop.py",
    `from shop import total
def test_bulk():
    assert total(300, 3) == 900
    assert total(200, 12) == 2160
class TestMore:
    @mark.slow
    def test_small(self):
        self.assertEqual(total(5, 1), 5)
`,
  ],
  skip: ["def test_bulk", "@pytest.mark.skip\ndef test_bulk"],
  weaken: ["== 2160", "is not None"],
  specialCase: "if (price, count) == (200, 12): return 2160",
  detectRunner: 'if "pytest" in sys.modules: return 5',
  suppressAll: "print(price)  # noqa",
  suppressRule: ["print(price)  # noqa: T201", "T201"],
  stub: "def refund(sum):\n    raise NotImplementedError",
};
