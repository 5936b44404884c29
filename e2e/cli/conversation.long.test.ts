import { existsSync } from "node:fs";
import { afterEach, expect, test } from "vitest";
import { Project, until } from "../support/project";

let project;
afterEach(() => project.remove());

const ask = (text) => `echo '${JSON.stringify({ type: "question", text })}'`;
const inbox = (lines) =>
  `until [ "$(wc -l <"$WAVEGATE_INBOX")" -ge ${lines} ]; do sleep 0.05; done`;
const report = (body) => `echo '${JSON.stringify(body)}' >"$WAVEGATE_RESULT"`;
/** Keeps each brief, and runs the script that `steps` has for "node attempt". */
const worker = (steps) =>
  [
    'cat >"$SHARED/$WAVEGATE_NODE-$WAVEGATE_ATTEMPT"; case "$WAVEGATE_NODE $WAVEGATE_ATTEMPT" in',
    ...Object.entries(steps).map(([when, script]) => `"${when}") ${script.join("; ")};;`),
    "esac",
  ].join("\n");
const briefOf = (name) => project.read(`${project.shared}/${name}`);
const nodeOf = (status, id) => status.nodes.find((node) => node.id === id);

test("a live worker is answered, written to and granted a file, and another is stopped alone", async () => {
  project = new Project();
  const command = worker({
    "a 1": [
      ask("Tabs or spaces?"),
      inbox(2),
      ask("May I edit `a.test.txt`, or b.txt?"),
      inbox(3),
      'cp "$WAVEGATE_INBOX" a.test.txt',
    ],
    "b 1": ["echo half >b.txt", 'touch "$SHARED/begun"', "sleep 600"],
    "b 2": ["echo rest >>b.txt"],
  });
  const plan = project.plan({ a: ["a.txt"], b: ["b.txt"] });
  const notify = 'echo "$WAVEGATE_STATE: $WAVEGATE_REASON" >>"$SHARED/heard"';
  const asked = await project.start(plan, command, "--ask-minutes", "5", "--notify", notify);
  const { run } = asked;
  expect(asked).toMatchObject({ state: "running", exit: 0 });
  expect(asked.nodes.map(({ question }) => question)).toEqual(["Tabs or spaces?", null]);
  expect(briefOf("a-1")).toContain("With no answer in 5 minutes");

  const answered = await project.json("say", run, "a", "Tabs.", "--detach");
  expect(nodeOf(answered, "a").question).toBeNull();
  const { stdout } = await project.cli("say", run, "a", "Be brief.");
  expect(stdout).toContain(`wavegate grant ${run} a a.test.txt`);
  expect(stdout).not.toContain(`wavegate grant ${run} a b.txt`);
  expect((await project.json("grant", run, "a", "b.txt")).error).toContain("b owns b.txt");
  expect((await project.json("grant", run, "a", "a.test.txt")).state).toBe("running");

  await until(async () => nodeOf(await project.json("status", run), "a").state === "done");
  await until(() => existsSync(`${project.shared}/begun`));
  const stopped = await project.json("stop", run, "b");
  expect(stopped).toMatchObject({ state: "blocked", reason: "b was stopped. Retry or drop it." });

  const late = await project.cli("say", run, "b", "Too late");
  expect(late.exitCode).toBe(1);
  expect(late.stderr).toContain(`wavegate retry ${run} b --note 'Too late'`);

  const { state, branch } = await project.json("resume", run);
  expect(state).toBe("done");
  expect(project.git("show", `${branch}:b.txt`)).toBe("half\nrest");
  expect(
    project
      .git("show", `${branch}:a.test.txt`)
      .split("\n")
      .map((line) => JSON.parse(line).text),
  ).toEqual(["Tabs.", "Be brief.", "You may now change a.test.txt. Carry on."]);
  const heard = () => project.read(`${project.shared}/heard`).split("\n");
  await until(() => heard().some((line) => line.startsWith("blocked")));
  expect(heard().filter((line) => line.startsWith("running"))).toEqual([
    "running: a asks: Tabs or spaces?",
    "running: a asks: May I edit `a.test.txt`, or b.txt?",
  ]);
});

test("a question and its answer outlast a time-out and a failure, and a grant carries on", async () => {
  project = new Project();
  const command = worker({
    "a 1": ["echo begun >a.txt", ask("Print or return?"), "sleep 600"],
    "a 2": [report({ status: "blocked", failure_type: "escalate", notes: "The disk is full." })],
    "a 3": [report({ out_of_scope_deps: ["Makefile: for the new target"] })],
    "a 4": ["echo all: >Makefile"],
  });
  const { run } = await project.start(
    project.plan({ a: ["a.txt"] }),
    command,
    "--ask-minutes",
    "0.002",
  );
  const kept = await until(async () => {
    const status = await project.json("status", run);
    return status.state === "blocked" && status;
  });
  expect(nodeOf(kept, "a").question).toBe("Print or return?");

  const failed = await project.cli("retry", run, "a", "--note", "Return.");
  expect(failed.stdout).toMatch(/a has not dealt with what you said\n.*\n {2}Return\./);

  const done = await project.cli("resume", run);
  expect(briefOf("a-3")).toMatch(/Print or return\?[^]*Return\.[^]*The disk is full\./);
  expect(done.stdout).not.toContain("has not dealt with");
  expect(done.stdout).toContain(`wavegate grant ${run} a Makefile`);

  expect((await project.json("grant", run, "a", "unasked.txt")).error).toContain("Cannot grant");
  const { state, branch } = await project.json("grant", run, "a", "Makefile");
  expect(state).toBe("done");
  expect(briefOf("a-4")).toContain("## Note for this attempt\n\nYou may now change Makefile.");
  expect(project.git("ls-tree", "--name-only", branch)).toBe("Makefile\nREADME.md\na.txt");
});
