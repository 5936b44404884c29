import { expect } from "@playwright/test";
import { COPY, frozenPlan, lay } from "../support/frozen-plan";
import { button, expectAccessible, expectState } from "./dashboard";
import { group, test } from "./gate";

test("a changed contract is shown beside the approved one, sent back, then accepted", async ({
  page,
  project,
  openRun,
}) => {
  const plan = frozenPlan(project);
  lay(project, { "A-2": { "store.ts": "export function load(id: number): Item {}\n" } });
  const { run } = await project.finish(await project.start(plan, COPY));
  const contracts = page.getByRole("region", { name: "Contracts" });
  await openRun(run, "plan");
  await expect(contracts).toContainText(/show.*Holding.*GET.*Not checked.*main.*Pending.*Changed/s);

  await openRun(run);
  const card = group(page, "A changed load, which is frozen");
  await expect(card.getByRole("figure", { name: "Approved" })).toContainText("load(id: string)");
  await expect(card.getByRole("figure", { name: "Actual" })).toContainText("fresh: boolean");
  await expectAccessible(page);
  await button(card, "Send it back to A").click();
  await expect(card.getByRole("figure", { name: "Actual" })).toContainText("id: number");

  await button(card, "Accept as an amendment").click();
  await expectState(page, "awaiting-approval");
  await expect(button(page, "Accept as an amendment")).toBeHidden();
});
