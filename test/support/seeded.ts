import fc from "fast-check";

// Importing fast-check from here keeps every property test repeatable and quick.
fc.configureGlobal({ seed: 20261225, numRuns: 200 });

export { fc };
