import { afterEach, expect, test } from "vitest";
import { Project, WRITE_OWNED } from "../support/project";
import { SAMPLE_LISTS, SPEC_KIT } from "../support/sample-lists";

const WORKER = `cat > "$SHARED/brief-$WAVEGATE_NODE"; ${WRITE_OWNED}
echo '{"status":"complete","notes":"It is there."}' > "$WAVEGATE_RESULT"`;
const LIST = SAMPLE_LISTS["spec-kit"].file;

let project;
afterEach(() => project?.remove());

const openAt = (ref) =>
  [...project.git("show", `${ref}:${LIST}`).matchAll(/\[ \] (T\d+)/g)].map(([, id]) => id);

test.each(Object.entries(SAMPLE_LISTS))(
  "a %s list runs to landed, and is then finished",
  async (kind, { file, files, done }) => {
    project = new Project({ "README.md": "# Sample\n", ...files });
    const { run, state } = await project.finish(await project.start(file, WORKER));
    expect(state).toBe("done");
    if (kind === "GSD")
      expect((await project.cli("status", run)).stdout).toContain("01-01 has a step for you");
    expect((await project.json("land", run)).state).toBe("landed");

    for (const [name, text] of Object.entries(done)) expect(project.read(name)).toBe(text);
    expect(project.git("status", "--porcelain")).toBe("");
    expect((await project.json("run", file, "--command", "true")).error).toMatch(/nothing to run/);
  },
  120_000,
);

test("the checked result ticks what merged, through a drop, a retry, a rewind and an end", async () => {
  project = new Project({ [LIST]: SPEC_KIT });
  const failing = `[ $WAVEGATE_NODE = T003 ] && [ ! -e "$SHARED/mended" ] && exit 1; ${WORKER}`;
  const { run } = await project.start(LIST, failing, "--check", `cp ${LIST} "$SHARED/checked"`);
  const branch = `wavegate/${run}`;
  expect(openAt(branch)).toEqual(["T002", "T003", "T004"]);

  await project.json("drop", run, "T003");
  expect(openAt(branch)).toEqual(["T003", "T004"]);
  expect(project.read("../shared/checked")).toContain("[x] T002");

  project.write({ "../shared/mended": "" });
  await project.json("retry", run, "T003");
  expect(openAt(branch)).toEqual(["T004"]);
  await project.json("continue", run);
  expect(openAt(branch)).toEqual([]);

  await project.json("rewind", run, "1");
  await project.json("end", run);
  await project.json("land", run);
  expect(openAt("main")).toEqual(["T004"]);
  expect((await project.json("export", run)).waves).toHaveLength(2);
}, 180_000);

test("a list that is ticked and added to by hand keeps the run's work, and needs no resolving", async () => {
  const list = (first, second, ...more) =>
    [`## A\n- [${first}] One`, ...more, `## B\n- [${second}] Two\n`].join("\n");
  project = new Project({ "TODO.md": list(" ", " ") });
  const { run } = await project.start("TODO.md", "touch $WAVEGATE_NODE");
  expect((await project.cli("status", run)).stdout).toMatch(/wavegate amend \S+ \S*TODO.md/);
  project.write({ "TODO.md": list(" ", " ").replace("## A", "## C") });
  expect((await project.cli("amend", run, "TODO.md")).stdout).toContain("finished work of a is");
  project.write({ "TODO.md": list("x", " ") });
  await project.json("amend", run, "TODO.md");
  await project.finish(await project.json("approve", run));

  project.commit({ "TODO.md": list(" ", " ", "- [ ] New") });
  expect((await project.json("update", run)).state).toBe("done");
  await project.json("land", run);
  expect(project.git("ls-files")).toBe("TODO.md\na\nb");
  expect(project.read("TODO.md")).toBe(list("x", "x", "- [ ] New"));
}, 120_000);

test.each(["untracked", "edited"])(
  "an %s list is ticked on landing, and its documents reach the worker",
  async (state) => {
    const spec = "specs/001-notes/spec.md";
    project = new Project();
    if (state === "edited") project.commit({ [LIST]: "- [ ] T000 Old\n", [spec]: "Old\n" });
    const text = "Use tabs.\n\n- [ ] T001 Tidy up\n- [ ] T002 Rest\n";
    project.write({ [LIST]: text, [spec]: "As approved\n" });
    const run = await project.propose(LIST, `cp ${spec} "$SHARED/spec"; ${WORKER}`);
    project.write({ [spec]: "Later\n" });
    expect((await project.json("approve", run)).state).toBe("done");

    expect(project.read("../shared/spec")).toBe("As approved\n");
    const brief = project.read("../shared/brief-tasks");
    for (const part of ["Use tabs.", `- ${spec}`, "- [ ] T001 Tidy up", ".github/workflows/"])
      expect(brief).toContain(part);
    expect(project.read(LIST)).toBe(text);

    const reworded = text.replace("Rest", "Relax");
    project.write({ [LIST]: reworded });
    expect((await project.cli("land", run)).stdout).toContain('not be ticked for "Rest". See');
    expect(project.read(LIST)).toBe(reworded.replace("[ ]", "[x]"));
    expect(project.git("diff", "--name-only", "HEAD~", "HEAD")).toBe("xx");
  },
  120_000,
);
