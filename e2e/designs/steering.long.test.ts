import { expect, test } from "vitest";
import { nodeOf, scratch } from "../support/scratch";
import {
  agent,
  design,
  humanGate,
  lines,
  row,
  script,
  sh,
  shared,
  shellStep,
  STEPS,
  wave,
  worker,
} from "./design";

const when = (node, field, equals) => ({ when: { node, field, equals } });

test("answers and exits decide what runs, and no question is passed unseen", async () => {
  const project = scratch();
  const [preflight, ...rest] = wave(row("build", { inputs: ["backup"] }));
  const file = design(project, [
    humanGate("backup", [], { goal: "Have you backed up the database?" }),
    { ...preflight, depends_on: ["backup"] },
    ...rest,
    script("lint", ["merge"], { ...sh("exit 1"), expectExit: [0, 1] }),
    agent("review", ["lint"], "reviewer", { inputs: ["lint"], ...when("lint", "exit", 1) }),
    humanGate("ship", ["review"]),
    humanGate("sure", ["ship"], { goal: "Even on a Friday?", ...when("ship", "answer", "yes") }),
    script("deploy", ["ship", "sure"], sh("true"), when("ship", "answer", "yes")),
    script("shelve", ["ship", "sure"], sh("true"), when("ship", "answer", "no")),
    humanGate("told", ["deploy", "shelve"], { goal: "Has support been told?" }),
  ]);
  const run = await project.propose(file, worker({ "reviewer:*": "answer {}" }));
  expect((await project.cli("status", run)).stdout).toContain("Have you backed up the database?");

  await project.json("approve", run, "--answer", "At noon.");
  expect(shared(project, "brief-builder:build")).toMatch(/backed up.*"answer": "At noon\."/s);
  expect((await project.json("continue", run, "--answer", "x")).error).toContain("No gate");

  const { stdout } = await project.cli("continue", run);
  expect(shared(project, "brief-reviewer:review")).toContain("lint exited with 1.");
  expect(stdout).toContain("lint exited with 1");
  expect(stdout).toMatch(/passed sh -c 'test -e README.md'/);
  expect(stdout).toContain(`wavegate continue ${run} --answer yes`);

  const reviewed = (await project.cli("retry", run, "review", "--note", "Look again.")).stdout;
  expect(reviewed).toMatch(/review +done.*attempt 2/);
  expect(reviewed).not.toContain("changed nothing");

  const held = await project.json("continue", run, "--answer", "Yes");
  expect(held.gates.filter(({ waiting }) => waiting)).toMatchObject([{ id: "sure" }]);
  expect((await project.cli("status", run)).stdout).toContain("Next: deploy, shelve (skipped).");
  expect(nodeOf(held, "lint").exit).toBe(1);
  expect(nodeOf(held, "deploy").attempts).toBe(0);

  const done = (await project.cli("continue", run)).stdout;
  expect(done).toMatch(/deploy +done.*shelve +skipped.*Has support been told\?/s);
});

test("a person's edit is verified and kept, and a step that is rewritten is read again", async () => {
  const project = scratch();
  const version = (name) =>
    `echo "${name} $1" >> "$SHARED/effects"; [ $1 = sample ] || [ ${name} != mine ] || exit 3; echo '{"word": ""}'\n`;
  project.write({ "../shared/next": version("first") });
  const file = design(project, [
    ...wave(row("build")),
    humanGate("read", ["merge"]),
    shellStep("probe", { depends_on: ["read"], retries: 2 }),
  ]);
  const { run } = await project.start(file, worker({ "author:*": `cp "$SHARED/next" "$file"` }));
  expect((await project.json("retry", run, "probe")).error).toContain("give a note");

  project.write({ [`${STEPS}/probe.sh`]: "if (\n" });
  const faulty = (await project.cli("continue", run)).stdout;
  expect(faulty).toContain("Your version of the step probe fails its verification");
  expect(project.read(`${STEPS}/probe.sh`)).toBe("if (\n");

  project.write({ [`${STEPS}/probe.sh`]: version("mine"), "../shared/next": version("second") });
  expect((await project.json("resume", run)).reason).toContain("exited with 3");

  const again = (await project.cli("retry", run, "probe", "--note", "Do not exit.")).stdout;
  expect(again).toMatch(/Code written by an agent.*│ echo "second.*stops here for read/s);
  expect(lines(project, "effects")).toEqual([
    "first sample",
    "mine sample",
    "mine real",
    "second sample",
  ]);
  expect((await project.json("continue", run)).state).toBe("done");
  expect(lines(project, "starts").filter((start) => start === "author:probe")).toHaveLength(2);
});
