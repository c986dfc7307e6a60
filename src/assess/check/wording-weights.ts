// Set by reasoning, and fitted to nothing: the labelled reports that measure them have no licence.
// bench/clarity/fit.ts writes fitted weights in this form.

export const WORDING_WEIGHTS = {
  base: -3,
  empty: 3.5,
  thin: 2.5,
  unmeasured: 2.3,
  dangling: 2.5,
  openOrder: 2,
  unbounded: 0.5,
  outside: 0.8,
  tentative: 0.8,
  questions: 0.4,
  alternatives: 0.4,
  wish: 0.4,
  noOutcome: 0.8,
  noExample: 0.8,
  noNames: 0.4,
  noCause: 0.4,
};
