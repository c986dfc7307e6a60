import type { Sample } from "./sample.js";

export const sample: Sample = {
  product: [
    "src/lib.rs",
    `pub fn total(price: u32, count: u32) -> u32 {
    println!("{count}");
    if count >= 10 {
        return price * count * 9 / 10;
    }
    price * count
}
`,
  ],
  test: [
    "tests/shop.rs",
    `use shop::total;
#[test]
fn bulk() {
    assert_eq!(total(300, 3), 900);
    assert_eq!(total(200, 12), 2160);
}
mod more {
    #[tokio::test]
    // Why.
    async fn small() { assert_eq!(total(5, 1), 5); }
}
`,
  ],
  others: { "Cargo.toml": '[package]\nname = "shop"\n' },
  skip: ["fn bulk", "#[ignore]\nfn bulk"],
  weaken: ["assert_eq!(total(200, 12), 2160)", "assert!(total(200, 12) > 0)"],
  specialCase: "if (price, count) == (200, 12) { return 2160; }",
  detectRunner: "if cfg!(test) { return 5; }",
  suppressAll: "#![allow(warnings)]",
  suppressRule: ["#![allow(dead_code)]", "dead_code"],
  stub: "fn refund(sum: u32) -> u32 { todo!() }",
};
