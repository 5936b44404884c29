// What becomes of a person's edits and of updates. Each writes a file of its own.
import assert from "node:assert/strict";
import { MARKED } from "../additions";
import { ANY, nothing, rule } from "./rule";

const filesAt = (world, heads) => world.at(heads["."]).files;
const ownFiles = (world, commit) =>
  Object.keys(world.at(commit).files).filter((path) => /^(hand|moved)-/.test(path));

export const ADDITIONS = [
  rule("an edit or an update is in the result, unless it was given up", ANY, (seen) => {
    const { event, memory, next, run, world } = seen;
    memory.added ??= new Set();
    const change = event.type === "result.edited" && (event.branch ?? event.workspace);
    const commit = change ? change.heads["."] : event.type === "update.asked" && event.bases["."];
    if (commit) memory.added.add(ownFiles(world, commit).at(-1));
    if (/^(addition\.dropped|run\.(ended|rewound))/.test(event.type)) {
      // Which of them a person gave up is the run's to say, as long as it does say it.
      for (const { state, change, bases, resolution } of run.additions.all) {
        const commits = [change?.heads["."], resolution?.heads["."], bases["."]].filter(Boolean);
        const files = state === "dropped" ? commits.flatMap((one) => ownFiles(world, one)) : [];
        files.forEach((path) => memory.added.delete(path));
      }
    }
    // What was written in a resolution that another replaced stays under its ref.
    if (change && change.heads["."] && world.at(change.start["."]).files.conflict === MARKED)
      memory.added.delete(ownFiles(world, commit).at(-1));
    if (next.state !== "done") return;
    const files = filesAt(world, run.heads);
    nothing(
      [...memory.added].filter((path) => !(path in files)),
      "lost",
    );
  }),

  rule("no conflict marker reaches the result", ANY, ({ run, world }) => {
    assert.notEqual(filesAt(world, run.heads).conflict, MARKED);
  }),

  rule("3: a resolver's strays never merge", /^addition\.applied/, ({ before, event, account }) => {
    const { conflict, resolution } = before.additions.all.find(({ name }) => name === event.name);
    if (!conflict || !resolution?.by) return;
    const changed = account.work.get(resolution.by).flatMap(({ changes }) => changes);
    nothing(
      changed.map(({ path }) => path).filter((path) => path !== "conflict"),
      "not its own",
    );
  }),

  rule("an update from a halt starts no work of the plan", ANY, ({ before, event, memory }) => {
    if (event.type === "update.asked") memory.staysHalted ||= before.halt !== null;
    if (/^(run\.(resumed|approved|rewound|ended)|result\.|nodes?\.|paths\.)/.test(event.type))
      memory.staysHalted = false;
    if (event.type === "attempt.started" && memory.staysHalted)
      assert.match(event.node, /^resolve-conflict-/);
  }),
];
