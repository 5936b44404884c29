import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { nodeOf, scratch } from "../support/scratch";
import { design, lines, row, script, sh, shared, shellStep, STEPS, wave, worker } from "./design";

const SOUND = `echo "{\\"word\\": \\"$1\\"}"\n`;
const awaitFile = (name) => `until [ -e "$SHARED/${name}" ]; do sleep 0.05; done`;
const authorsStarted = (project) => lines(project, "starts").filter((s) => /^author/.test(s));

test("authors overlap, each goes straight on, and only verifications queue", async () => {
  const project = scratch();
  const ids = ["a", "b", "slow"];
  // The samples of a and b last until both authors have ended, so without a queue they would meet.
  const bothEnded = `until [ "$(node "$BIN" status "$RUN" --json | grep -A2 ':author"' | grep -c '"done"')" -ge 2 ]; do :; done`;
  for (const id of ids) {
    project.write({
      [`../shared/${id}.sh`]: `echo "begin" >> "$SHARED/samples"; RUN=$(cat "$SHARED/run")
        ${bothEnded}; echo "end" >> "$SHARED/samples"; touch "$SHARED/tried-${id}"; ${SOUND}`,
    });
  }
  const write = `echo "$WAVEGATE_RUN" > "$SHARED/run"; cp "$SHARED/$WAVEGATE_NODE.sh" "$file"`;
  const meet = `touch "$SHARED/here-$WAVEGATE_NODE"; ${ids.map((id) => awaitFile(`here-${id}`)).join("; ")}`;
  const authors = worker({
    "author:slow": `${meet}; ${awaitFile("tried-a")}; ${awaitFile("tried-b")}; ${write}`,
    "author:*": `${meet}; ${write}`,
  });
  project.env.BIN = project.bin;

  const file = design(project, [...wave(row("build")), ...ids.map((id) => shellStep(id))]);
  const status = await project.start(file, authors);

  expect(status.state, status.reason).toBe("awaiting-continue");
  expect(lines(project, "samples")).toEqual(ids.flatMap(() => ["begin", "end"]));
});

test("a step that stays faulty blocks, a note reaches its author, and a later run skips it", async () => {
  const project = scratch();
  project.write({ "../shared/sound": SOUND });
  const author = worker({
    "author:*": `cp "$file" "$SHARED/found-$WAVEGATE_ATTEMPT"; echo stray > stray.txt
      if grep -q "Mind the quotes" "$SHARED/brief-$me"; then cp "$SHARED/sound" "$file"; fi`,
  });
  const file = design(project, [...wave(row("build")), shellStep("probe")]);

  const blocked = await project.start(file, author);
  expect(blocked.reason).toContain("was not written");
  expect(nodeOf(blocked, "probe").state).toBe("failed");
  expect(nodeOf(blocked, "build").attempts).toBe(0);
  expect(shared(project, "found-1")).toContain("ARBEITSPLAN-STUB");

  expect((await project.cli("logs", blocked.run, "probe:verify")).stdout).toContain("not written");

  const retried = await project.json("retry", blocked.run, "probe", "--note", "Mind the quotes.");
  const done = await project.finish(retried);
  expect(done.state, done.reason).toBe("done");
  expect(project.git("ls-tree", "-r", "--name-only", done.branch)).toBe("README.md\nout/build");
  expect(existsSync(path.join(project.dir, "stray.txt"))).toBe(false);

  const later = await project.finish(await project.start(file, author));
  expect(nodeOf(later, "probe").result).toEqual({ word: "real" });
  expect(authorsStarted(project)).toHaveLength(2);
});

test("a step runs only with the bytes and under the contract that were verified", async () => {
  const project = scratch();
  const sound = `echo "$1" >> "$SHARED/effects"; ${SOUND}`;
  project.write({ "../shared/sound": sound });
  const original = path.join(project.dir, STEPS, "probe.sh");
  const start = (purpose, between) => {
    const probe = shellStep("probe", { depends_on: ["between"] }, { purpose });
    const nodes = [...wave(row("build")), script("between", ["merge"], sh(between)), probe];
    return project.start(
      design(project, nodes),
      worker({ "author:*": `cp "$SHARED/sound" "$file"` }),
    );
  };

  // The same bytes, verified anew for another contract, no longer serve the first run.
  const first = await start("Print the argument.", "true");
  const second = await start("Print the argument, as it is.", `echo >> "${original}"`);
  const underOldContract = await project.json("continue", first.run);
  expect(underOldContract.reason).toContain("was verified under another contract");

  const edited = await project.json("continue", second.run);
  expect(edited).toMatchObject({ state: "blocked", exit: 1 });
  expect(edited.reason).toContain("was edited after it was verified");
  expect(lines(project, "effects")).not.toContain("real");

  const resumed = await project.json("resume", second.run);
  expect(nodeOf(resumed, "probe").result, resumed.reason).toEqual({ word: "real" });
  expect(lines(project, "effects").slice(-2)).toEqual(["sample", "real"]);
  expect(project.read(original)).toBe(`${sound}\n`);
});

test("a hand-written step goes to an author only on request, and is kept even then", async () => {
  const project = scratch();
  project.write({ [`${STEPS}/probe.sh`]: "echo mine\n", "../shared/sound": SOUND });
  const author = worker({ "author:*": `cp "$file" "$SHARED/found"; cp "$SHARED/sound" "$file"` });
  const file = design(project, [...wave(row("build")), shellStep("probe", { retries: 1 })]);
  const { run, reason } = await project.start(file, author);
  expect(reason).toContain("did not print one JSON object");
  expect(project.read(`${STEPS}/probe.sh`)).toBe("echo mine\n");

  await project.json("retry", run, "probe");
  expect(shared(project, "found")).toBe("echo mine\n");
  expect(project.read(`${STEPS}/probe.sh`)).toBe(SOUND);
  const runs = path.join(project.home, "runs");
  const kept = readdirSync(runs, { recursive: true }).find((name) => /replaced-probe/.test(name));
  expect(readFileSync(path.join(runs, kept), "utf8")).toBe("echo mine\n");
});

test("in the sandbox, a sample can alter neither its step nor the record of it", async () => {
  const project = scratch();
  const original = path.join(project.dir, STEPS, "probe.sh");
  const meddling = `echo >> "${original}"; mkdir -p "${project.home}/steps/forged"; ${SOUND}`;
  project.write({ "../shared/meddling": meddling });
  const command = `if [ $WAVEGATE_ROLE = author ]; then cp "$SHARED/meddling" ${STEPS}/probe.sh; fi`;
  const file = design(project, [...wave(row("build")), shellStep("probe")]);

  const confined = await project.finish(await project.start(file, command, "--sandbox", "on"));
  expect(confined.state, confined.reason).toBe("done");
  expect(project.read(original)).toBe(meddling);
  expect(existsSync(path.join(project.home, "steps/forged"))).toBe(false);

  project.write({ [original]: "" });
  expect((await project.start(file, command)).reason).toContain("changed while it was verified");
});
