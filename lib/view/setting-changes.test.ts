import { expect, test } from "vitest";
import { frozenPolicies } from "../settings/policies";
import { settingChanges } from "./setting-changes";

const terms = (flags) => ({
  config: { command: "true", check: ["make"], mode: "assisted" },
  flags,
  settings: { worker: { kind: "command" }, ...frozenPolicies({ mode: "assisted", ...flags }) },
});

test.each([
  [{ maxUsd: 2, repairs: 1 }, []],
  [{ mode: "unattended" }, ["Pass clean gates: off → on"]],
  [{ claim: "off" }, ["Claims: Any free file → Nothing"]],
  [{ check: [], install: ["a", "b"] }, ["Install: none → a; b", "Checks: make → none"]],
])("an amendment with %j is said to change %j", (flags, changes) => {
  expect(settingChanges(terms({}), terms(flags))).toEqual(changes);
});
