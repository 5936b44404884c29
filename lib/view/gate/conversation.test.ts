import { expect, test } from "vitest";
import { conversationOf } from "./conversation";
import { extend, nextRead, STEP_BYTES } from "./transcript-window";

const say = (text, stream = "stdout") => ({ type: "text", text, stream });
const call = (id, input) => ({ type: "call", id, name: "Bash", input, edits: [] });
const result = (id, output) => ({ type: "call-result", id, output, failed: false });

test("lines join into messages, and each call gets its own result", () => {
  const entries = [
    result("0", "late"),
    say("One"),
    say("two"),
    say("oops", "stderr"),
    call("1", '{"command":"ls"}'),
    call("2", "null"),
    result("2", "b"),
    result("1", "a"),
  ];
  const before = structuredClone(entries);
  expect(conversationOf(entries)).toMatchObject([
    { calls: [{ result: { output: "late" } }] },
    { text: "One\ntwo" },
    { text: "oops", stream: "stderr" },
    { calls: [{ summary: "ls", result: { output: "a" } }, { result: { output: "b" } }] },
  ]);
  expect(entries).toEqual(before);
});

test("a follower holds a bounded window, and skips ahead when it falls behind", () => {
  const slice = (offset, next, size = next) => ({ offset, next, size, entries: [], live: true });
  let held = [];
  for (let at = 0; at < 10e6; at += 50_000)
    held = extend(extend(held, slice(at, at)), slice(at, at + 50_000));
  expect(held.map(({ offset }) => offset)).toEqual([9.7e6, 9.75e6, 9.8e6, 9.85e6, 9.9e6, 9.95e6]);

  expect(nextRead(slice(0, 100, 200), true)).toBe(100);
  expect(nextRead(slice(0, 100, 9e6), true)).toBe(9e6 - STEP_BYTES);
  expect(nextRead(slice(0, 100, 9e6), false)).toBeNull();
});
