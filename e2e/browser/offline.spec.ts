import { expect } from "@playwright/test";
import { button, expectAccessible, expectState, node, test } from "./dashboard";

test("draws a run as one file that needs no network and decides nothing", async ({
  page,
  context,
  project,
}) => {
  const { run } = await project.start(
    project.plan({ first: ["a.txt"], second: { files: ["b.txt"], deps: ["first"] } }),
  );
  const file = `${project.root}/run.html`;
  expect((await project.cli("draw", run, "-o", file)).exitCode).toBe(0);
  expect(project.read(file)).not.toContain(project.root);

  await context.setOffline(true);
  await page.goto(`file://${file}`);
  await expectState(page, "awaiting-continue");
  await expect(page.locator("[data-band]")).toHaveCount(2);
  await expect(node(page, "first")).toContainText("Done");
  await expect(button(page, "Continue")).toHaveCount(0);
  await node(page, "first").click();
  await expect(page.getByRole("complementary")).toContainText("a.txt added");
  await expectAccessible(page);
});

test("says why there is nothing to draw, and never overwrites the plan", async ({ project }) => {
  project.write({ "broken.json": "{" });
  const plan = project.plan({ only: ["a.txt"] });
  for (const [subject, output, message] of [
    ["missing.json", "out.html", "neither a plan file nor a run"],
    ["broken.json", "out.html", "holds nothing to draw"],
    [plan, plan, "would overwrite the plan"],
  ]) {
    const { exitCode, stderr } = await project.cli("draw", subject, "-o", output);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
});
