import { existsSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, expectState, LOGIN, node, OVERLAPPING, test } from "./dashboard";

test("refuses an approval from a stale page, and rejects", async ({ page, project, dashboard }) => {
  await dashboard.review(LOGIN);
  await expect(button(page, "Approve")).toBeEnabled();
  project.write({ "plan.json": JSON.stringify({ ...LOGIN, checks: ["echo slipped in"] }) });
  await expect(page.getByText("The file has been edited")).toBeVisible();

  await button(page, "Approve").click();
  await expect(
    page.getByRole("alert").filter({ hasText: "changed since you looked" }),
  ).toBeVisible();
  await expect(page.getByText("echo slipped in")).toBeVisible();
  expect(await project.json("status")).toHaveLength(0);

  await button(page, "Reject").click();
  await expectState(page, "rejected");
});

for (const subject of ["plan file", "run"]) {
  test(`takes an offer, a foreseen file and an edited budget into a ${subject}`, async ({
    page,
    project,
    dashboard,
  }) => {
    project.commit({
      "package.json": JSON.stringify({ scripts: { test: "true" } }),
      "src/sum.ts": "",
      "src/sum.test.ts": "",
    });
    const tasks = { sum: { files: ["src/sum.ts"] } };
    if (subject === "run")
      await dashboard.open(`/runs/${await project.propose(project.plan(tasks))}`);
    else await dashboard.review({ sprint_name: "sum", tasks: [{ name: "sum", ...tasks.sum }] });

    await button(page, "Use these checks").click();
    await expect(page.getByRole("region", { name: "Commands" })).toContainText("npm run test");
    await button(page, "Add file src/sum.test.ts to sum").click();
    await expect(page.getByRole("rowheader", { name: /sum\.test\.ts/ })).toBeVisible();
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
      /SandboxOff.*Counted only if reported: tool calls, dollars, tokens/,
    );
    await expect(page.getByRole("region", { name: "Base and worker" })).toContainText(
      "bound by time alone",
    );
    await expect(page.getByRole("region", { name: "Base and worker" })).toContainText(
      "skip your git hooks",
    );

    await page.getByLabel("Tool calls per worker").fill("many");
    await expect(button(page, "Approve")).toBeDisabled();
    await page.getByLabel("Tool calls per worker").fill("7");
    await button(page, "Approve").click();
    await expectState(page, "done");
    await expect(page.getByRole("group", { name: "Most calls by a worker" })).toContainText(
      "unknown of 7",
    );
    await expect(node(page, "@merge-1")).toContainText("Passed");
  });
}

test("shows a plan full of HTML as text, here and offline", async ({
  page,
  project,
  dashboard,
}) => {
  const html = `</script><img src="x" onerror="alert(1)"><b id="injected">bold</b>`;
  const markdown = `${html}\n\n![pixel](https://example.invalid/p.png) [go](javascript:alert(1))`;
  await dashboard.review({
    ...OVERLAPPING,
    title: html,
    suitability_assessment: markdown,
    interface_contracts: [
      { name: html, description: markdown, definition: html, location: "a.html" },
    ],
    waves: [
      {
        number: 1,
        agents: [
          { id: "A", task: markdown },
          { id: "B", task: html },
        ],
      },
    ],
  });
  const expectText = async () => {
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(html);
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText(html);
    await node(page, "A").click();
    await expect(page.getByRole("complementary")).toContainText(html);
    await expect(page.locator('img, #injected, a[href^="javascript"]')).toHaveCount(0);
  };
  await expectText();

  await project.cli("draw", "plan.json", "-o", `${project.root}/plan.html`);
  await page.goto(`file://${project.root}/plan.html`);
  await expectText();
});

test("marks a design's nodes, and probes its toolchains only on a click", async ({
  page,
  project,
  dashboard,
}) => {
  const probed = `${project.shared}/probed`;
  const script = (id, runtime) => ({
    id,
    kind: "script",
    goal: `Run ${runtime}`,
    depends_on: [],
    where: "primary",
    writeScope: [],
    output_schema: { type: "object", additionalProperties: false },
    script: { runtime, command: `${runtime} .`, expectExit: [0] },
  });
  await dashboard.review({
    schemaVersion: "design/1",
    name: "tools",
    runId: "tools",
    problemRef: "README.md",
    offLimits: [],
    toolchains: {
      present: { executables: ["present"], version: `touch ${probed}` },
      absent: { executables: ["absent"], version: "false" },
    },
    nodes: [script("one", "present"), script("two", "absent")],
  });
  await expect(node(page, "one")).toHaveAttribute("data-look", "script");
  await expect(page.locator("[data-toolchain=present]")).toContainText("not probed");
  expect(existsSync(probed)).toBe(false);

  await button(page, "Probe toolchains").click();
  await expect(page.locator("[data-toolchain=present]")).toContainText("installed");
  await expect(page.locator("[data-toolchain=absent]")).toContainText("missing");
  await expect(node(page, "two")).toContainText("no absent");
});
