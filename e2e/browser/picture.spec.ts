import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "@playwright/test";
import { button, expectAccessible, LOGIN, node, OVERLAPPING, test } from "./dashboard";

test("draws bands and gate lines, and can be explored by mouse and keyboard", async ({
  page,
  dashboard,
}) => {
  await dashboard.review(LOGIN);
  await expect(page.locator("[data-band]")).toHaveCount(3);
  await expect(page.locator("[data-gate-line]")).toHaveCount(4);
  const boxOf = (selector) => page.locator(selector).boundingBox();
  const [band, card, line, nextBand] = await Promise.all(
    ['[data-band="1"]', '[data-node="api"]', '[data-gate-line="@gate-1"]', '[data-band="2"]'].map(
      boxOf,
    ),
  );
  const edges = [band.y, card.y, card.y + card.height, band.y + band.height, line.y, nextBand.y];
  expect(edges).toEqual(edges.toSorted((a, b) => a - b));
  expect(line.width).toBeGreaterThanOrEqual(band.width);
  await expect(node(page, "audit")).toContainText("Shares routes.py with api");
  await expectAccessible(page);

  await node(page, "ui").click();
  await expect(node(page, "api")).toHaveAttribute("data-emphasis", "upstream");
  await expect(node(page, "guide")).toHaveAttribute("data-emphasis", "downstream");
  await expect(node(page, "model")).toHaveAttribute("data-emphasis", "dimmed");
  const details = page.getByRole("complementary");
  await expect(details.getByRole("heading", { level: 3 })).toHaveText([
    "What",
    "Where",
    "When",
    "How",
  ]);

  await page.keyboard.press("ArrowDown");
  await expect(node(page, "@merge-2")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(details).toHaveCount(0);

  await page.keyboard.press("/");
  await page.keyboard.type("models.py");
  await page.keyboard.press("Enter");
  await page.reload();
  await expect(details).toContainText("Store password hashes.");
  await button(page, "Close details").click();

  await page.getByLabel("Filter files").fill("routes");
  await expect(page.getByRole("rowheader")).toHaveText(["api/routes.py"]);

  await page.setViewportSize({ width: 375, height: 740 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await button(page, "Approve").click({ trial: true });
});

test("draws invalid plans, with findings pinned, and follows their repair", async ({
  page,
  project,
  dashboard,
}) => {
  await dashboard.review(OVERLAPPING);
  await expect(
    page.getByRole("img", { name: "A and B may both write src/index.ts" }),
  ).toContainText("src/index.ts");
  await expect(page.locator("[data-finding-pin]").filter({ hasText: "OVERLAP" })).toBeVisible();
  await expect(button(page, "Approve")).toHaveCount(0);
  await expectAccessible(page);

  const task = (name, dep) => ({ name, files: [name], deps: [dep] });
  project.write({
    "plan.json": JSON.stringify({ sprint_name: "loop", tasks: [task("a", "b"), task("b", "a")] }),
  });
  await expect(page.locator("[data-finding-pin]")).toContainText("DEPENDS-CYCLE");
  await expect(page.locator('[data-kind="backward"]')).toHaveCount(1);

  project.write({ "plan.json": JSON.stringify(LOGIN) });
  await expect(button(page, "Approve")).toBeEnabled();
});

test("pages follow an edit even when a drawing takes longer than the wait between two looks", async ({
  page,
  project,
  dashboard,
}) => {
  await dashboard.review(OVERLAPPING);
  await page.route(/_rsc=/, (route) => sleep(2_500).then(() => route.continue()));
  project.write({ "plan.json": JSON.stringify(LOGIN) });
  await expect(button(page, "Approve")).toBeEnabled();

  await dashboard.open("/");
  project.write({ "later.json": JSON.stringify({ ...LOGIN, sprint_name: "written-later" }) });
  await expect(page.getByText("written-later")).toBeVisible();
  await page.unrouteAll({ behavior: "ignoreErrors" });
});

test("keeps a nine-wide wave at full size on a laptop", async ({ page, dashboard }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  await dashboard.review({
    sprint_name: "wide",
    tasks: [..."abcdefghi"].map((name) => ({ name, files: [name] })),
  });
  const [first, last] = [await node(page, "a").boundingBox(), await node(page, "i").boundingBox()];
  expect(first.width).toBeGreaterThanOrEqual(120);
  expect(first.x).toBeGreaterThan(0);
  expect(last.x + last.width).toBeLessThan(1366);
});
