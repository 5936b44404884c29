import { expect } from "@playwright/test";
import { design, row, shellStep, STEPS, wave, worker } from "../designs/design";
import { test } from "./dashboard";

/** A click that comes before the page's scripts have loaded does nothing. */
async function clickUntil(button, area, text) {
  await expect(async () => {
    if (await button.isVisible()) await button.click();
    await expect(area).toContainText(text, { timeout: 2_000 });
  }).toPass();
}

test("a design's faulty step is repaired from the gate, and its details follow the disk", async ({
  page,
  project,
  dashboard,
}) => {
  project.write({ "../shared/step": "if (\n" });
  const file = design(project, [...wave(row("build")), shellStep("probe")]);
  const { run } = await project.start(file, worker({ "author:*": `cp "$SHARED/step" "$file"` }));
  const details = page.locator("[data-details]");

  await dashboard.open(`/runs/${run}?node=probe`);
  await expect(details).toContainText("Unverified");
  await clickUntil(details.getByRole("button", { name: "probe:verify" }), details, "syntax error");

  project.write({ "../shared/step": `echo '{"word": "mended"}'\n` });
  await dashboard.open(`/runs/${run}/gate`);
  await page.getByRole("button", { name: "Retry what failed" }).click();
  await expect(page.getByRole("button", { name: "Continue" })).toBeVisible();

  await dashboard.open(`/runs/${run}?node=probe`);
  await expect(details).toContainText("These bytes passed");
  await expect(details).toContainText("mended");
  project.write({ [`${STEPS}/probe.sh`]: "echo edited\n" });
  await page.reload();
  await expect(details).toContainText("The file has changed since the verification");

  await dashboard.open(`/runs/${run}/plan`);
  const runbook = page.locator("#runbook");
  await clickUntil(
    runbook.getByRole("button", { expanded: false }),
    runbook,
    `bash ${STEPS}/probe.sh sample`,
  );
});
