import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../support/model-server";
import { nodeOf, scratch } from "../support/scratch";
import { agentEnvironment } from "../workers/agents";
import { agent, design, row, shellStep, STEPS, strict, wave } from "./design";

const STEP = `${STEPS}/probe.sh`;
const DRAFT = "wavegate-draft/probe.sh";
const SOUND = `echo "{\\"word\\": \\"$1\\"}"\n`;
const writes = (file, content, report) => [{ calls: [{ write: file, content }] }, { report }];

async function withModel(scripts, files) {
  const model = await startModelServer(scripts);
  onTestFinished(() => model.close());
  const project = scratch(files);
  Object.assign(project.env, agentEnvironment(project.env.HOME, model.url));
  const requestOf = (key) =>
    model.requests.find((request) => JSON.stringify(request).includes(key));
  return { project, requestOf };
}

const toolsOf = ({ tools }) =>
  tools.flatMap(({ name }) => (/Placeholder$/.test(name) ? [] : name)).sort();

test("real Claude Code gets each node's own model, effort and agent", async () => {
  const { project, requestOf } = await withModel(
    {
      "# sample: a\n": writes("out/a", "a\n", {}),
      "# sample: b\n": writes("out/b", "b\n", {}),
      "# sample: probe:author": [
        { calls: [{ read: DRAFT }] },
        ...writes(DRAFT, SOUND, { path: STEP }),
      ],
      "# sample: review": [{ report: { blocking: false } }],
    },
    {
      "README.md": "",
      ".claude/agents/our-own.md":
        "---\nname: our-own\ndescription: Use when: reviewing\ntools: Read, Grep\n---\nYou distrust semicolons.\n",
    },
  );
  const keys = { tools: ["Read", "Write"], skills: ["tidy-up"] };
  const file = design(project, [
    ...wave(
      row("a", { ...keys, model: "opus", effort: "high" }),
      row("b", { ...keys, model: "sonnet", effort: "low" }),
    ),
    shellStep("probe", {}, { model: "haiku" }),
    agent("review", ["probe"], "reviewer", {
      agentType: "our-own",
      output_schema: strict({ blocking: "boolean" }),
    }),
  ]);

  const { run } = await project.json("run", file, "--worker", "claude", "--sandbox", "auto");
  const done = await project.finish(await project.json("approve", run));
  expect(done.state, done.reason).toBe("done");
  expect(nodeOf(done, "probe").result).toEqual({ word: "real" });
  expect(nodeOf(done, "review").result).toEqual({ blocking: false });

  const [a, b, author, review] = ["a\\n", "b\\n", "probe:author", "review"].map((node) =>
    requestOf(`# sample: ${node}`),
  );
  expect([a.model, a.output_config.effort]).toEqual([expect.stringMatching(/opus/), "high"]);
  expect([b.model, b.output_config.effort]).toEqual([expect.stringMatching(/sonnet/), "low"]);
  expect(toolsOf(a)).toEqual(["Read", "Skill", "StructuredOutput", "Write"]);
  expect(JSON.stringify(a)).toContain("tidy-up");
  expect(JSON.stringify(author)).toContain(`${DRAFT} holds a stub`);
  expect(author.model).toMatch(/haiku/);
  expect(toolsOf(author)).toEqual(["Edit", "Glob", "Grep", "Read", "StructuredOutput", "Write"]);
  expect(toolsOf(review)).toEqual(["Grep", "Read", "StructuredOutput"]);
  expect(JSON.stringify(review)).toContain("You distrust semicolons.");
});

test("real Codex authors without a shell, and the review says what does not reach it", async () => {
  const { project, requestOf } = await withModel({
    "# sample: a\n": writes("out/a", "a\n", {}),
    "# sample: probe:author": writes(STEP, SOUND, { path: STEP }),
  });
  const file = design(project, [
    ...wave(row("a", { model: "opus", effort: "high", agentType: "nowhere" })),
    shellStep("probe"),
  ]);

  const { stdout } = await project.cli("run", file, "--worker", "codex");
  expect(stdout).toContain("Codex has no turn limit");
  expect(stdout).toContain("The models of a are Claude's");
  expect(stdout).toContain("AGENT-UNDEFINED");
  const done = await project.finish(
    await project.json("approve", /sample-\w{4}\b/.exec(stdout)[0]),
  );
  expect(done.state, done.reason).toBe("done");

  const [builder, author] = [requestOf("# sample: a\\n"), requestOf("# sample: probe:author")];
  expect(builder.reasoning.effort).toBe("high");
  expect(builder.model).not.toMatch(/opus/);
  expect(JSON.stringify(builder)).toContain("exec_command(args");
  expect(JSON.stringify(author)).not.toContain("exec_command(args");
});
