import { expect } from "@playwright/test";
import { expectAccessible, LOGIN, node, OVERLAPPING, test } from "./dashboard";

test("lists what needs me first, follows edits, and takes a dropped plan", async ({
  page,
  project,
  dashboard,
}) => {
  await project.propose(project.plan({ only: ["a.txt"] }));
  project.commit({ "notes.txt": "private" });
  project.write({ "plans/next.json": JSON.stringify(LOGIN) });
  await dashboard.open();

  await expect(page.getByRole("region").first()).toContainText(/Needs you.*Awaiting approval/);
  const row = page.getByRole("link", { name: /plans\/next\.json/ });
  await expect(row).toContainText("5 workers in 3 waves");
  project.write({ "plans/next.json": JSON.stringify(OVERLAPPING) });
  await expect(row).toContainText("1 error");
  await expectAccessible(page);

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.json"));
    return transfer;
  }, JSON.stringify(LOGIN));
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(node(page, "api")).toBeVisible();
  expect(project.git("status", "--porcelain")).toBe("?? plans/");

  await dashboard.open("/runs/no-such-run");
  await expect(page.getByRole("heading")).toHaveText("There is nothing at this address");
  await dashboard.open(`/plan?repo=${project.dir}&file=notes.txt`);
  await expect(page.getByRole("main")).toContainText("is not a plan file");
});
