import { expect, test } from "vitest";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

const SAVE_BRIEF = 'cat > "$SHARED/$WAVEGATE_NODE-$WAVEGATE_ATTEMPT"';
const attempts = ({ nodes }) => Object.fromEntries(nodes.map((node) => [node.id, node.attempts]));

/** Runs a command as the terminal printed it. */
function paste(project, printed, label) {
  const line = printed.split("\n").find((row) => row.includes(`# ${label}`));
  return project.cli(...line.split("#")[0].trim().split(" ").slice(1));
}

test("a comment on an earlier wave's line reaches its writer, and later work is kept", async () => {
  const project = scratch({ shared: "1\n2\n3\n4\n5\n6\n" });
  const plan = project.plan(
    { a: ["shared"], d: { files: ["shared"], deps: ["a"] } },
    { acceptance: ["It reads well."] },
  );
  const worker = `${SAVE_BRIEF}; case $WAVEGATE_NODE in
    a) { echo "a$WAVEGATE_ATTEMPT"; tail -n +2 shared; } > "$SHARED/t"; cp "$SHARED/t" shared;;
    d) echo d >> shared;; esac`;
  const { run } = await project.start(plan, worker);
  await project.json("comment", run, "shared", "Whole file.");

  const refused = await project.cli("continue", run);
  expect(refused.exitCode).toBe(1);
  expect(refused.stderr).toContain("1. To a, on shared, the whole file\n");
  const { stdout: last } = await paste(project, refused.stderr, "Go on");
  expect(last).toContain("1. To a, on shared, the whole file (outdated)");
  expect(last).toContain("It reads well.");

  const { comment } = await project.json("comment", run, "shared:1", "Rename this.");
  expect(comment).toMatchObject({ node: "a", quote: "a1" });
  const other = await project.json("comment", run, "shared:7", "Not meant.");
  expect(other.comment).toMatchObject({ node: "d", quote: "d" });
  expect((await project.json("comment", run, "shared:8", "No.")).error).toContain("no line 8");
  await project.json("uncomment", run, String(other.comment.id));
  expect((await project.json("land", run)).error).toContain("2 comments in the review");

  const sent = await project.json("send", run);
  expect(sent).toMatchObject({ state: "awaiting-continue", wave: 1, comments: [] });
  expect(project.read("../shared/a-2")).toMatch(/Whole file\.[^]*> a1\n\nRename this\./);
  expect(attempts(await project.finish(sent))).toEqual({ a: 2, d: 1 });
  await project.json("land", run);
  expect(project.read("shared")).toBe("a2\n2\n3\n4\n5\n6\nd\n");
});

test("the commands beside a failed check print all of its output, and send it", async () => {
  const project = scratch();
  const worker = `${SAVE_BRIEF}; [ $WAVEGATE_ATTEMPT = 1 ] && echo bad > a || echo good > a`;
  const check = `until [ -e "$SHARED/go" ]; do sleep 0.1; done
    if grep -qs bad a; then seq 5000; echo "Error: a is bad"; exit 3; fi`;
  const run = await project.propose(project.plan({ a: ["a"] }), worker, "--check", check);

  const approving = project.spawn(["approve", run]);
  approving.stdout.on("data", (chunk) => {
    if (String(chunk).includes("Checking the base: until")) project.write({ "../shared/go": "" });
  });
  const { stdout } = await approving;
  const output = await paste(project, stdout, "Read its whole output");
  expect(output.stdout.split("\n")).toHaveLength(5001);
  expect((await project.cli("output", run)).stdout).toBe(output.stdout);

  expect((await paste(project, stdout, "Send the output to a")).stdout).toContain(": done");
  expect(project.read("../shared/a-2")).toMatch(/exit with 3[^]*Error: a is bad/);
  expect((await project.json("retry", run, "a", "--with-output")).error).toContain("fails no");
});

test("a dry run and a new run name each unfinished run that has the same files", async () => {
  const project = scratch();
  const first = project.plan({ a: ["src/a", "x"], b: { files: ["src/b/"], deps: ["a"] } });
  const { run } = await project.start(first);
  const second = project.plan({ c: ["src/"] }, {}, "second.json");
  const warnings = async (plan) => {
    const { findings } = await project.json("run", plan, "--dry-run");
    return findings.filter(({ code }) => code === "OTHER-RUN").map(({ message }) => message);
  };
  const warning = `The unfinished run ${run} has changed src/a, and owns src/b/, which this plan may change too.`;
  expect(await warnings(second)).toEqual([warning]);
  expect(await warnings(first)).toEqual([]);
  expect(await warnings(project.plan({ d: ["docs/"] }, {}, "third.json"))).toEqual([]);
  expect((await project.cli("run", second, "--command", WRITE_OWNED)).stdout).toContain(warning);
  await project.json("discard", run);
  expect(await warnings(second)).toEqual([]);
});

test("diff prints a patch that is larger than its heap, and a drawing has the stored brief", async () => {
  const project = scratch();
  const worker = `yes 'é "quoted" ${"x".repeat(987)}' | head -n 60000 > big`;
  const { run } = await project.start(project.plan({ a: ["big"] }), worker);
  const small = { env: { NODE_OPTIONS: "--max-old-space-size=48" }, stripFinalNewline: false };
  const [plain, json] = [
    await project.spawn(["diff", run], small),
    await project.spawn(["diff", run, "--json"], small),
  ];
  expect(plain.stdout.split("\n+é").length).toBe(60_001);
  expect(JSON.parse(json.stdout).patch === plain.stdout).toBe(true);

  const spec = `${project.home}/runs/${run}/attempts/a-ca978112-1/spec.json`;
  const brief = "As an earlier release worded it, with hunter2hunter2.";
  project.write({ [spec]: JSON.stringify({ ...JSON.parse(project.read(spec)), brief }) });
  await project.spawn(["draw", run, "-o", "../run.html"], { env: { API_KEY: "hunter2hunter2" } });
  expect(project.read("../run.html")).toContain("As an earlier release worded it, with [masked].");
});
