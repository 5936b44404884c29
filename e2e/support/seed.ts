import fc from "fast-check";

// A property test that names no seed would otherwise try other inputs on every run.
fc.configureGlobal({ seed: 1 });
