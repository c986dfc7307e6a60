/** Invented notes from an invented team. None of it is a real finding. */
export const PAPERS: Record<string, string> = {
  "checkout-study.md": `# Checkout study

We followed 4,200 baskets for six weeks. Free shipping increased the average order value. Shoppers near the threshold added one small item to reach it.

Guest checkout reduced cart abandonment. The effect was largest on phones, where a password is hardest to type.
`,
  "shipping-trial.md": `# Shipping threshold trial

We gave the offer to half of 9,000 shoppers, at random. In that half, free shipping increased the average order value. The gain held in every region that we sell to.

There was a cost. Free shipping increased returns of clothing. Shoppers took two sizes and sent one back.
`,
  "returns-review.md": `# Review of the year

We compared the year before the offer with the year after. As expected, free shipping increased the average order value.

The warehouse feared a flood of parcels. Free shipping did not increase returns of clothing. Most parcels still came back because of unclear size charts.
`,
  "interviews.md": `# Notes from customer interviews

We spoke to fourteen customers. For them, guest checkout reduced cart abandonment. Few wanted yet another account.

A progress bar may reduce cart abandonment for some shoppers. Two people said that they had not noticed it.
`,
};

export const QUESTION =
  "Does free shipping increase order value and returns? What reduces cart abandonment? How do loyalty points affect churn?";

export const DRAFT = `# Should we keep free shipping?

Last spring we tried two changes to the checkout. We followed 42,000 baskets for six weeks. Free shipping increased the average order value. Shoppers near the threshold added one small item to reach it.

## What it cost

Free shipping did not increase returns of clothing. Most parcels still came back because of unclear size charts. Is that a price worth paying?

## What to do next

Guest checkout reduced cart abandonment and doubled repeat orders. The effect was largest on phones. Loyalty points would keep those shoppers for years.
`;
