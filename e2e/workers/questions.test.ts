import { expect, onTestFinished, test, vi } from "vitest";
import { createMask } from "../../lib/process/masking";
import { Claims } from "../../lib/workers/claims";
import { Conversation } from "../../lib/workers/conversation";
import { Guard } from "../../lib/workers/guard";
import { Monitor } from "../../lib/workers/monitor";
import { commandWorker, createBench, eventsOf, UNCONFINED } from "./bench";
import { createPerson } from "./person";

const ASK = `echo '{"type":"question","text":"Is hunter2hunter2 the key?"}'`;
const linesInInbox = (count) =>
  `until test $(wc -l < "$WAVEGATE_INBOX") -ge ${count}; do sleep 0.02; done; cp "$WAVEGATE_INBOX" got`;
const run = (bench, command, changes, person) =>
  bench.run({ ...UNCONFINED, ...commandWorker(command), ...changes }, person.hooks);

test("a command finds messages and its answer in its inbox, and its question is masked", async () => {
  const bench = createBench();
  const person = createPerson(() => 'Yes,\n"that" one');
  person.say("Hello");
  const mask = createMask({ API_TOKEN: "hunter2hunter2" }, []);
  const exit = await run(bench, `${ASK}; ${linesInInbox(2)}`, { askMs: 100_000, mask }, person);

  expect(exit).toEqual({ end: { kind: "finished" }, usage: expect.anything() });
  expect(bench.read("got").trim().split("\n").map(JSON.parse)).toEqual([
    { type: "message", text: "Hello" },
    { type: "message", text: 'Yes,\n"that" one' },
  ]);
  expect(person.log.slice(0, 2)).toEqual(["delivered Hello", "asked Is [masked] the key?"]);
});

test("a command that may not ask is told so, and one that gets no answer ends", async () => {
  const [bench, person] = [createBench(), createPerson()];
  const command = `${ASK}; ${linesInInbox(1)}`;
  expect((await run(bench, command, {}, person)).end).toEqual({ kind: "finished" });
  expect(bench.read("got")).toContain("Nobody can be asked");
  expect(eventsOf(bench, "notice")[0]?.text).toContain("the key?");
  expect(person.log).toEqual([]);

  expect(await run(bench, command, { askMs: 1 }, person)).toMatchObject({
    end: { kind: "failed", message: expect.stringContaining("Nobody answered") },
    question: "Is hunter2hunter2 the key?",
  });
});

function watch(changes, more) {
  const dispatch = { ...createBench().dispatch, ...changes };
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const hooks = { signal: new AbortController().signal, onEvent: () => undefined, ...more };
  const monitor = new Monitor(dispatch, hooks);
  const guard = new Guard(dispatch, monitor, new Claims(hooks));
  return { monitor, guard, conversation: new Conversation(dispatch, hooks, monitor) };
}
const limits = { calls: 2, ms: 100_000, usd: null, tokens: null };

test("a wait is neither work nor a stall, and the clock goes on from where it stood", async () => {
  const person = createPerson();
  const { monitor, conversation } = watch({ limits, stallMs: 70_000, askMs: 1e6 }, person.hooks);
  monitor.expectSignsOfLife();
  vi.advanceTimersByTime(60_000);
  const answer = conversation.ask("Which?");
  vi.advanceTimersByTime(999_999);
  person.say("This");
  vi.advanceTimersByTime(39_999);

  expect(await answer).toMatchObject({ text: "This" });
  expect([monitor.verdict, monitor.usage.ms]).toEqual([undefined, 99_999]);
  vi.advanceTimersByTime(1);
  expect(monitor.verdict).toEqual({ kind: "over-budget", ceiling: "minutes" });
});

test("asking again while it waits buys no time", async () => {
  const { conversation } = watch({ askMs: 1_000 }, {});
  const answers = [conversation.ask("One?")];
  vi.advanceTimersByTime(999);
  answers.push(conversation.ask("Two?"));
  vi.advanceTimersByTime(1);

  expect(await Promise.all(answers)).toEqual([null, null]);
  expect(conversation.question).toBe("One?\n\nTwo?");
});

const edit = (...edits) => ({ id: edits.join(), name: "Edit", input: "", edits });

test("a file is asked for until it is granted, and never one that cannot be had", async () => {
  const claim = vi.fn().mockResolvedValueOnce({ granted: false, reason: "It is protected." });
  claim.mockReturnValueOnce(new Promise(() => undefined)).mockResolvedValue({ granted: true });
  const { guard } = watch({}, { claim });

  for (const closed of [".git/config", "/etc/elsewhere"])
    expect((await guard.judgeCall(edit("a.txt", closed)))?.reason).toContain(closed);
  expect(claim).not.toHaveBeenCalled();
  expect((await guard.judgeCall(edit("a.txt")))?.reason).toContain("It is protected.");
  const unanswered = guard.judgeCall(edit("a.txt"));
  vi.advanceTimersByTime(20_000);
  expect((await unanswered)?.reason).toContain("could not find out");
  expect(await guard.judgeCall(edit("a.txt", "owned/b.txt"))).toBeNull();
  expect(await guard.judgeCall(edit("a.txt"))).toBeNull();
  expect(claim.mock.calls).toEqual(Array(3).fill([{ repo: ".", path: "a.txt" }]));
});

test("calls that wait for their claims count against the cap, and are allowed within it", async () => {
  const claim = vi.fn().mockResolvedValue({ granted: true });
  const { guard } = watch({ limits }, { claim });
  const refusals = await Promise.all([..."abc"].map((file) => guard.judgeCall(edit(file))));

  expect(refusals.map(Boolean)).toEqual([false, false, true]);
  expect(claim).toHaveBeenCalledTimes(2);
});
