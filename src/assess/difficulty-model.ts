// Written by bench/outcomes/fit.ts, from 1165 labelled runs of 4 coding agents.

export const DIFFICULTY_MODEL = {
  base: -1.43,
  terms: {
    effort: { weight: 0.15, typical: 2.71 },
    setbacks: { weight: 0.19, typical: 1.57 },
    installs: { weight: 0.17, typical: 0.48 },
    rounds: { weight: 0.15, typical: 0.72 },
    deliberations: { weight: 0.23, typical: 0.69 },
    branches: { weight: 0.27, typical: 0.66 },
  },
};
