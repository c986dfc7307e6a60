/** Invented notes from an invented team. None of it is a real finding. */
export const PAPERS: Record<string, string> = {
  "checkout-study.md": `# Checkout study, spring

We followed 4,200 baskets for six weeks. Free shipping increased the average order value by 12 percent. Shoppers near the threshold added one small item to reach it.

Guest checkout reduced cart abandonment from 31 to 24 percent. The effect was largest on phones, where a password is hardest to type.
`,
  "shipping-trial.md": `# Shipping threshold trial

In a randomized trial with 9,000 shoppers, free shipping increased the average order value. The gain held in every region that we sell to.

Free shipping increased returns of clothing. Shoppers ordered two sizes and sent one back.
`,
  "returns-review.md": `# Review of returns

We compared the year before the shipping offer with the year after. Free shipping did not increase returns of clothing. Most returns still came from unclear size charts.
`,
  "interviews.md": `# Notes from customer interviews

We spoke to fourteen customers. Guest checkout reduced cart abandonment among first-time buyers, who did not want another account.

A progress bar may reduce cart abandonment for some shoppers. Two people said that they had not noticed it.
`,
};

export const QUESTION =
  "Does free shipping increase order value and returns? What reduces cart abandonment? How do loyalty points affect churn?";
