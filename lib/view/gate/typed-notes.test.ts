import { expect, test } from "vitest";
import { withNotes } from "./typed-notes";

const typed = [
  { node: "a", note: " Use 401. ", model: "" },
  { node: "b", note: " ", model: "" },
  { node: "c", note: "Not now.", model: "" },
];

test("retrying what failed carries the notes of those nodes, and retries the others too", () => {
  const offer = { label: "Retry what failed", request: { kind: "resume" }, failed: ["a", "b"] };
  expect(withNotes(offer, typed)).toMatchObject({
    label: "Retry what failed, with your note",
    request: { kind: "retry", retries: [{ node: "a", note: "Use 401." }, { node: "b" }] },
    carried: ["a"],
  });
  expect(withNotes(offer, typed.slice(1))).toEqual({ ...offer, carried: [] });
});

test("a check's output goes with the note", () => {
  const request = { kind: "retry", retries: [{ node: "a" }], withOutput: true };
  expect(withNotes({ label: "Send", request }, typed).request).toEqual({
    ...request,
    retries: [{ node: "a", note: "Use 401." }],
  });
});
