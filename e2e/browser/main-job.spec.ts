import { expect } from "@playwright/test";
import { WRITE_OWNED } from "../support/project";
import {
  button,
  expectAccessible,
  expectState,
  LOGIN,
  node,
  recordNotifications,
  test,
} from "./dashboard";

test("runs a plan from Approve through each Continue, and leaves a dirty checkout alone", async ({
  page,
  project,
  dashboard,
}) => {
  await recordNotifications(page);
  project.write({ "README.md": "# Edited\n", "staged.txt": "staged\n", "notes.txt": "mine\n" });
  project.git("add", "staged.txt");
  await dashboard.review({ ...LOGIN, checks: ["true"] });
  const checkout = () => [
    project.git("status", "--porcelain"),
    project.git("diff", "HEAD"),
    project.git("rev-parse", "HEAD"),
    project.git("stash", "list"),
  ];
  const before = checkout();
  const positions = () =>
    page
      .locator(".react-flow__node")
      .evaluateAll((nodes) => nodes.map(({ style }) => style.transform));

  await expect(node(page, "api")).toBeVisible();
  const planned = await positions();
  expect(project.git("branch", "--list", "wavegate/*")).toBe("");
  await page
    .locator('[data-gate="@approve"]')
    .getByRole("button", { name: "Approve", exact: true })
    .click();

  for (const [wave, waiting] of [
    [1, "ui"],
    [2, "guide"],
  ]) {
    const next = page
      .locator(`[data-gate="@gate-${wave}"]`)
      .getByRole("button", { name: "Continue" });
    await expect(next).toBeVisible();
    await expect(node(page, waiting)).toContainText("Pending");
    await expect(page).toHaveTitle(/At a gate/);
    await next.click();
  }
  await expectState(page, "done");
  expect(await positions()).toEqual(planned);
  const notified = await page.evaluate(() => window.notified);
  expect(notified.slice(-2)).toEqual(["Wave 2 is ready for review", "Every wave is merged"]);
  await expect(page.getByRole("group", { name: "Cost" })).toContainText("unknown");

  await node(page, "ui").click();
  await expect(page).toHaveURL(/\?node=ui$/);
  const details = page.getByRole("complementary");
  await expect(details).toContainText("web/login.tsx added");
  await expectAccessible(page);
  await details.getByRole("tab", { name: "Brief" }).click();
  await expect(details).toContainText("api changed api/routes.py.");

  const branch = project.git("branch", "--list", "wavegate/*", "--format=%(refname:short)");
  expect(project.git("show", `${branch}:api/routes.py`)).toBe("api\naudit");
  expect(project.git("show", `${branch}:docs/login.md`)).toBe("guide");
  expect(checkout()).toEqual(before);
});

test("waives a red baseline, meters a worker, survives a crash and a stop, ends and lands", async ({
  page,
  project,
  dashboard,
}) => {
  const waitFor = (file) => `until [ -e "$SHARED/${file}" ]; do sleep 0.1; done`;
  const spend = `echo '{"type":"call","name":"Read"}'; echo '{"type":"usage","usd":0.25}'`;
  const held = [waitFor("spend"), spend, waitFor("go"), WRITE_OWNED].join("; ");
  const plan = project.plan({ first: ["a.txt"], second: { files: ["b.txt"], deps: ["first"] } });
  const run = await project.propose(plan, held, "--check", "test -e a.txt", "--max-calls", "4");
  await dashboard.open(`/runs/${run}`);

  await button(page, "Approve and start").click();
  await button(page, "Waive baseline").click();
  await expect(page.getByRole("region", { name: "Status" })).toContainText("Wave 1 is running");
  await expect(node(page, "first")).toContainText("Running");
  project.write({ [`${project.shared}/spend`]: "" });
  await expect(node(page, "first")).toContainText(/Running.*1 call · \$0\.25/);
  await expect(node(page, "first").locator("[data-gauge]")).toHaveAttribute(
    "title",
    "Tool calls: 1 of 4",
  );
  await expect(page.getByRole("group", { name: "Cost" })).toContainText("$0.25");
  // The worker is silent now, so only the page's own clock can move this.
  const longest = page.getByRole("group", { name: "Longest worker" });
  await expect(longest).not.toHaveText(await longest.textContent());

  process.kill((await project.json("status", run)).runnerPid, "SIGKILL");
  await expectState(page, "interrupted");
  await expect(node(page, "first")).toContainText("Interrupted");
  await expect(page.locator("[data-clock]")).toHaveCount(0);
  await button(page, "Resume").click();
  await expect(node(page, "first")).toContainText(/Running.*2 calls · \$0\.50/);
  await button(page, "Stop").click();
  await expectState(page, "stopped");

  project.write({ [`${project.shared}/go`]: "" });
  await button(page, "Resume").click();
  await expectState(page, "awaiting-continue");
  await node(page, "@merge-1").click();
  await expect(page.getByRole("complementary")).toContainText(
    /Commands run.*test -e a\.txt.*exit 0/,
  );
  await button(page, "End run").click();
  await button(page, "End the run").click();
  await button(page, "Land").click();
  await expectState(page, "landed");
  expect(project.git("ls-files", "*.txt")).toBe("a.txt");

  await page.getByRole("link", { name: "Plan", exact: true }).click();
  await expect(page.getByText("The plan as you approved it")).toBeVisible();
  await expect(button(page, "Approve and start")).toHaveCount(0);
});
