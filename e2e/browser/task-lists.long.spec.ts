import { expect } from "@playwright/test";
import { WRITE_OWNED } from "../support/project";
import { parallelPlan, SAMPLE_LISTS, SPEC_KIT } from "../support/sample-lists";
import { button, expectAccessible, expectState, test } from "./dashboard";

const LIST = SAMPLE_LISTS["spec-kit"].file;

function useScout(project, draft) {
  const command = `if [ "$WAVEGATE_ROLE" = scout ]; then cp "$SHARED/draft" "$WAVEGATE_RESULT"; else ${WRITE_OWNED}; fi`;
  project.write({ "../shared/draft": JSON.stringify(draft) });
  project.commit({ "wavegate.config.json": JSON.stringify({ command }) });
}

test("finds a list, makes it parallel, and ticks it on landing", async ({
  page,
  project,
  dashboard,
}) => {
  useScout(project, parallelPlan());
  project.commit({ [LIST]: SPEC_KIT });
  project.write({
    ".gitignore": ".planning/\n",
    "specs/001-notes/spec.md": "# Notes\n",
    ...SAMPLE_LISTS.GSD.files,
  });
  await dashboard.open();
  await expect(page.getByRole("link", { name: /01-notes · GSD phase/ })).toContainText(
    "0 of 1 done",
  );
  await expectAccessible(page);
  await page.getByRole("link", { name: /1 of 4 done/ }).click();

  const tasks = page.getByRole("region", { name: "Tasks" });
  for (const words of [
    "Add the store",
    "Waits because",
    "Owns the whole repository",
    "1 finished task",
  ])
    await expect(tasks).toContainText(words);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Make it parallel" }).click();
  await expect(button(page, "Start the scout")).toBeEnabled();
  await button(page, "Start the scout").click();
  await page.getByRole("link", { name: "Review the plan" }).click();
  await expect(tasks).toContainText(/note.*T002.*T004.*store.*T003/);
  await button(page, "Approve").first().click();
  await expectState(page, "done");

  const [{ run }] = await project.json("status");
  await dashboard.open(`/runs/${run}/gate`);
  await expect(page.getByText("Marked as done by Wavegate").first()).toBeVisible();
  expect((await project.json("land", run)).state).toBe("landed");
  expect(project.read(LIST)).toBe(SAMPLE_LISTS["spec-kit"].done[LIST]);
});

test("gives one worker a task from home, and from a scout that declines", async ({
  page,
  project,
  dashboard,
}) => {
  const { waves, file_ownership, ...rest } = parallelPlan();
  useScout(project, { ...rest, verdict: "NOT_SUITABLE", alternative: "Use one agent." });
  await dashboard.open();
  await page.getByLabel("One task in repo").fill("Fix the flaky login test");
  await page.keyboard.press("Enter");
  await expectState(page, "awaiting-approval");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText("whole repository");

  const { scout } = await project.json("scout", "Rename the notes table");
  const { url } = await project.json(
    "open",
    "--run",
    (await project.json("status"))[0].run,
    "--detach",
    "--no-browser",
  );
  await page.goto(url);
  await expectState(page, "awaiting-approval");

  await dashboard.open(`/scouts/${scout}`);
  await button(page, "Give it to one worker").click();
  await expectState(page, "awaiting-approval");
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    "Rename the notes table",
  );
});
