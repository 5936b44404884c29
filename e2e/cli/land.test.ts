import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

const lines = (changes = {}) =>
  Array.from({ length: 100 }, (_, index) => `${changes[index + 1] ?? index + 1}\n`).join("");

async function finishedRun(line, ...flags) {
  const project = scratch({ file: lines() });
  const status = await project.start(
    project.plan({ a: ["file"] }),
    `sed -i '${line}s/.*/worker/' file`,
    ...flags,
  );
  return { project, ...status };
}

function executable(project, file, script) {
  project.write({ [file]: `#!/bin/sh\n${script}\n` });
  chmodSync(`${project.dir}/${file}`, 0o755);
}

test.each([[[]], [["--squash"]]])(
  "land %j on a moved base checks the combined tree and keeps both edits",
  async (flags) => {
    const { project, run } = await finishedRun(90, "--check", 'cp file "$SHARED/checked"');
    project.commit({ file: lines({ 5: "user" }) });
    expect(await project.json("land", run, ...flags)).toMatchObject({ state: "landed", exit: 0 });
    expect(project.read("file")).toBe(lines({ 5: "user", 90: "worker" }));
    expect(project.read("../shared/checked")).toBe(project.read("file"));
    expect(project.git("status", "--short")).toBe("");
    expect(project.git("log", "-1", "--format=%p").split(" ")).toHaveLength(flags.length ? 1 : 2);
  },
);

test.each([
  ["a conflict", "conflict in file", (project) => project.commit({ file: lines({ 90: "user" }) })],
  ["a failing combination", "fails", (project) => project.commit({ poison: "" })],
  [
    "an uncommitted edit",
    "in the way: file",
    (project) => project.write({ file: lines({ 5: "user" }) }),
  ],
])("%s stops the landing with everything intact", async (_, message, interfere) => {
  const { project, run, head, branch } = await finishedRun(90, "--check", "! test -e poison");
  interfere(project);
  const snapshot = () => [
    project.git("rev-parse", "main"),
    project.git("status", "--short"),
    project.read("file"),
  ];
  const before = snapshot();
  expect(await project.json("land", run)).toMatchObject({
    state: "done",
    exit: 1,
    error: expect.stringContaining(message),
  });
  expect(snapshot()).toEqual(before);
  expect(project.git("rev-parse", branch)).toBe(head);
});

test("a run lands on the branch it started from, wherever the user is now", async () => {
  const { project, run, head } = await finishedRun(1);
  project.git("switch", "--quiet", "--create", "elsewhere");
  await project.json("land", run);
  expect(project.git("rev-parse", "main")).toBe(head);
  expect(project.read("file")).toBe(lines());
});

test("only a squash runs the user's hooks, and a hook can refuse it", async () => {
  const project = scratch();
  executable(
    project,
    ".git/hooks/pre-commit",
    'echo ran >> "$SHARED/hook"; test -e "$SHARED/allow"',
  );
  const { run, base } = await project.start(project.plan({ a: ["a"], b: ["b"] }), WRITE_OWNED);
  expect(await project.json("land", run, "--squash")).toMatchObject({ state: "done", exit: 1 });
  project.write({ "../shared/allow": "" });
  expect(await project.json("land", run, "--squash")).toMatchObject({ state: "landed" });
  expect(project.read("../shared/hook")).toBe("ran\nran\n");
  expect(project.git("rev-parse", "main~")).toBe(base);
});

test("--pr pushes the branch and gives gh the summary, checks and cost", async () => {
  const { project, run, branch, head, base } = await finishedRun(1, "--check", "true");
  project.git("init", "--quiet", "--bare", "../origin.git");
  project.git("remote", "add", "origin", "../origin.git");
  executable(
    project,
    "../bin/gh",
    '[ "$1" = pr ] || exit 0; echo "$@" > "$SHARED/args"; cat > "$SHARED/body"; echo https://example.com/pull/1',
  );
  project.env.PATH = `${project.root}/bin:${project.env.PATH}`;

  expect(await project.json("land", run, "--pr")).toMatchObject({
    state: "done",
    pullRequests: ["https://example.com/pull/1"],
  });
  expect(project.git("-C", "../origin.git", "rev-parse", branch)).toBe(head);
  expect(project.git("rev-parse", "main")).toBe(base);
  expect(project.read("../shared/args")).toContain(`--head=${branch} --base=main`);
  expect(project.read("../shared/body")).toMatch(
    /Summary[^]*- a:[^]*passed: `` true[^]*Dollars: unknown/,
  );
});

test("workers' own messages are kept, and a message of yours gets its merge commit", async () => {
  const project = scratch();
  const worker = `${WRITE_OWNED}; git add -A; case $WAVEGATE_NODE$WAVEGATE_ATTEMPT in
    a1) git commit -qm "feat: add a" ;;
    b1) echo '{"commit_message":"fix: mend b"}' > "$WAVEGATE_RESULT" ;; esac`;
  const { run } = await project.start(project.plan({ a: ["a"], b: ["b"], c: ["c"] }), worker);
  await project.json("retry", run, "a");
  expect((await project.json("land", run, "--draft")).error).toContain("Add --pr");
  await project.json("land", run, "--message", "Merge the three");
  expect(
    project.git(
      "log",
      "--topo-order",
      "-4",
      "--format=%s|%(trailers:key=Wavegate-Node,valueonly,separator=)",
    ),
  ).toMatch(/^Merge the three\|\nc: .*\|c\nfix: mend b\|b\nfeat: add a\|a$/);
});

test("a discarded run is over, and keeps its work", async () => {
  const { project, run, branch, head } = await finishedRun(1);
  expect(await project.json("discard", run)).toMatchObject({ state: "rejected", exit: 0 });
  expect(project.git("rev-parse", branch)).toBe(head);
});
