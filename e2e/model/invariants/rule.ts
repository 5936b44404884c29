import assert from "node:assert/strict";

/** `holds` is tested after each event whose type matches `on`, and throws if it does not. */
export const rule = (name, on, holds) => ({ name, on, holds });

export const STARTS = /^attempt\.started/;
export const ANY = /./;

export const live = (run) => [...run.nodes].filter(([, { state }]) => state === "running");
export const nothing = (list, what) => assert.ok(list.length === 0, `${what}: ${list.join(", ")}`);
