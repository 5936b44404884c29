import { expect } from "@playwright/test";
import { startModelServer } from "../support/model-server";
import { agentEnvironment } from "../workers/agents";
import { button, expectAccessible, expectState, node, test } from "./dashboard";

const FILE = "docs/IMPL/IMPL-note-export.yaml";
const NOTE = "/** @typedef {{ title: string, body: string }} Note */\n";

const ANSWERS = [
  { answer: "yes", evidence: "Rendering and storage share no file." },
  { answer: "yes", evidence: "It is a new feature; there is no fault to find." },
  { answer: "yes", evidence: "Both sides need only `Note`." },
  { answer: "All of it is still to do", evidence: "`git ls-files` lists no exporter." },
  { answer: "yes", evidence: "The two halves are of about one size." },
];

function plan({ storeFile = "src/store.js", renderTask = "Render a `Note` as Markdown." } = {}) {
  const waves = [
    [
      { id: "render", task: renderTask, files: ["src/render.js"] },
      { id: "store", task: "List every `Note`.", files: [storeFile] },
    ],
    [{ id: "cli", task: "Add the export command.", files: ["src/cli.js"] }],
  ];
  return {
    title: "Export notes",
    feature_slug: "note-export",
    verdict: "SUITABLE",
    suitability_assessment: "Two independent parts, then one that joins them.",
    suitability_answers: ANSWERS,
    interface_contracts: [{ name: "Note", location: "src/note.js", definition: NOTE }],
    scaffolds: [{ file_path: "src/note.js", contents: NOTE }],
    file_ownership: waves.flatMap((agents, at) =>
      agents.map(({ id, files }) => ({ file: files[0], agent: id, wave: at + 1, action: "new" })),
    ),
    waves: waves.map((agents, at) => ({ number: at + 1, agents })),
    quality_gates: { gates: [{ type: "build", command: "! grep -rs broken src", required: true }] },
  };
}

const writes = (file, content) => [
  { calls: [{ write: file, content }] },
  { report: { status: "complete" } },
];

let model;
test.afterEach(() => model?.close());

/** The real Claude Code program, in a cleared environment, talking to a scripted model. */
async function useClaude(project, scripts) {
  model = await startModelServer(scripts);
  Object.assign(project.env, agentEnvironment(project.env.HOME, model.url), {
    WAVEGATE_SANDBOX: "auto",
  });
  project.commit({ "wavegate.config.json": JSON.stringify({ worker: "claude" }) });
}

test("takes a sentence through a rejected draft, a requested change and two waves to landing", async ({
  page,
  project,
  dashboard,
}) => {
  const revisedTask = "Render a `Note` as Markdown, with front matter.";
  const objection = "Nothing says where notes are kept.";
  await useClaude(project, {
    "Export my notes": [
      { calls: [{ shell: "git ls-files" }] },
      { report: plan({ storeFile: "src/render.js" }) },
    ],
    "error OVERLAP": [{ report: plan() }],
    "# Criticise a plan": [
      {
        report: {
          verdict: "ISSUES",
          summary: "One brief is vague.",
          agent_reviews: {
            render: { verdict: "PASS" },
            store: { verdict: "ISSUES", issues: [objection] },
          },
        },
      },
    ],
    "Add front matter": [{ report: plan({ renderTask: revisedTask }) }],
    "# Export notes: @scaffold": writes("src/note.js", NOTE),
    // Only the revised brief leads to this script.
    [`# Export notes: render\n\n## Task\n\n${revisedTask}`]: writes("src/render.js", "// render\n"),
    "# Export notes: store": writes("src/store.js", "// store\n"),
    "# Export notes: cli": [
      { calls: [{ shell: "cat src/note.js src/render.js src/store.js > src/cli.js" }] },
      { report: { status: "complete" } },
    ],
  });
  // Without a repository, this leads to the home page, where one is chosen.
  await dashboard.open("/new");
  await page.getByRole("link", { name: "New plan" }).click();
  await page.getByLabel("What should be built?").fill("Export my notes as Markdown.");
  await page.getByLabel("Have a critic").check();
  await page.getByLabel("Dollars").fill("2");
  expect(model.requests).toEqual([]);
  await button(page, "Start the scout").click();

  const draft = (name) => page.getByRole("group", { name, exact: true });
  await expect(draft("Draft 1")).toContainText(/Rejected.*OVERLAP/);
  await expect(draft("Draft 2")).toContainText("Accepted");
  await expect(page.getByText("3 agents in 2 waves. The critic raises 1 issue.")).toBeVisible();
  await expect(draft("Cost")).toContainText(/\$0\.\d\d of \$2\.00/);
  await draft("Draft 1").getByRole("button").click();
  await expect(draft("Draft 1")).toContainText("git ls-files");
  expect(project.git("status", "--porcelain", "-uall")).toBe(`?? ${FILE}`);

  await page.getByRole("link", { name: "Review the plan" }).click();
  await expect(page.getByRole("region", { name: "Critic" })).toContainText(objection);
  await button(page, "Request changes").click();
  await page.getByLabel("What should change?").fill("Add front matter to each file.");
  await button(page, "Send to the scout").click();
  await expect(page.getByText("The plan is revised")).toBeVisible();
  await page.getByRole("link", { name: "Review the plan" }).click();
  const changes = page.getByRole("region", { name: "What changed" });
  await expect(changes).toContainText("Add front matter to each file.");
  await expect(changes.locator('[data-line="added"]')).toHaveText([/with front matter/]);
  expect(project.git("branch", "--list", "wavegate/*")).toBe("");

  await button(page, "Approve and start").click();
  const next = page.locator('[data-gate="@gate-1"]').getByRole("button", { name: "Continue" });
  await expect(next).toBeVisible();
  await expect(node(page, "cli")).toContainText("Pending");
  await next.click();
  await expectState(page, "done");
  await button(page, "Land").click();
  await expectState(page, "landed");

  expect(project.read("src/cli.js")).toBe(`${NOTE}// render\n// store\n`);
  expect(project.git("ls-files", "src")).toBe(
    "src/cli.js\nsrc/note.js\nsrc/render.js\nsrc/store.js",
  );
});

test("an unsuitable request cannot be approved; another starts only on the worker shown, and can be stopped", async ({
  page,
  project,
  dashboard,
}) => {
  const alternative = "Have one agent find the cause first.";
  const suitability_answers = ANSWERS.with(1, { answer: "no", evidence: "Nothing reproduces it." });
  await useClaude(project, {
    "Fix the crash": [
      {
        report: {
          title: "Fix the crash",
          feature_slug: "crash",
          verdict: "NOT_SUITABLE",
          suitability_answers,
          alternative,
        },
      },
    ],
    "Think harder": [{ calls: [{ shell: "git log --oneline" }] }, { stall: true }],
  });
  await dashboard.open(`/new?${new URLSearchParams({ repo: project.dir })}`);
  await expect(button(page, "Start the scout")).toBeDisabled();
  await page.getByLabel("What should be built?").fill("Fix the crash.");
  await button(page, "Start the scout").click();
  await expect(page.getByRole("status")).toContainText(alternative);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    "No. Nothing reproduces it.",
  );
  await expectAccessible(page);

  await page.getByRole("link", { name: "Open the document" }).click();
  await expect(page.locator('[data-finding="NOT-SUITABLE"]')).toBeVisible();
  await expect(page.getByText(alternative)).toBeVisible();
  await expect(page.getByRole("button", { name: /Approve/ })).toHaveCount(0);
  expect((await project.json("run", "docs/IMPL/IMPL-crash.yaml")).error).toContain("NOT-SUITABLE");

  await page.goBack();
  await page.getByRole("link", { name: "Ask again" }).click();
  await expect(page.getByLabel("What should be built?")).toHaveValue("Fix the crash.");
  await page.getByLabel("What should be built?").fill("Think harder.");
  project.write({ "wavegate.config.json": JSON.stringify({ command: "echo unseen" }) });
  await button(page, "Start the scout").click();
  await expect(page.getByRole("alert").filter({ hasText: "worker has changed" })).toBeVisible();
  project.git("checkout", "wavegate.config.json");
  await button(page, "Start the scout").click();
  await expect(page.getByRole("group", { name: "Draft 1" })).toContainText("git log --oneline");

  await dashboard.open();
  await page.getByRole("link", { name: /Think harder/ }).click();
  await button(page, "Stop").click();
  await expect(page.locator("[data-scout-state]")).toHaveAttribute("data-scout-state", "stopped");
  expect(project.git("status", "--porcelain", "-uall")).toBe("?? docs/IMPL/IMPL-crash.yaml");
});
