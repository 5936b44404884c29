import { existsSync } from "node:fs";
import { expect } from "@playwright/test";
import { FLOOD } from "../support/flood";
import { until } from "../support/project";
import { button, expectAccessible, expectState } from "./dashboard";
import { group, test, UNTIL_GO, worker } from "./gate";

test("the timeline leads to a transcript with folded tool calls", async ({
  page,
  project,
  openRun,
}) => {
  const call = JSON.stringify({
    type: "call",
    name: "Bash",
    input: { command: "make", timeout: 77 },
  });
  const command = worker({ a: `echo "<i>Looking</i> around."; echo '${call}'; echo Done.` });
  const { run } = await project.start(
    project.plan({ a: ["a"], b: ["b"] }),
    command,
    "--check",
    "true",
  );
  await openRun(run, "timeline");
  await expect(page.getByText("Time saved")).toBeVisible();
  await expect(group(page, "Checks").getByRole("img")).toHaveCount(2);

  await page.getByRole("link", { name: /^a, attempt 1: Done/ }).click();
  const transcript = group(page, "Transcript of a, attempt 1");
  await expect(transcript).toHaveText("<i>Looking</i> around.BashmakeDone.");
  await transcript.getByRole("button").click();
  await expect(transcript).toContainText('"timeout": 77');
  await expectAccessible(page);
});

test("200 MB of output is capped and paged, the cuts are stated, and Stop answers", async ({
  page,
  project,
  openRun,
}) => {
  const command = `${FLOOD}; echo the-end; touch "$SHARED/printed"; ${UNTIL_GO}`;
  const run = await project.propose(project.plan({ a: ["a"] }), command);
  await project.json("approve", run, "--detach");
  await until(() => existsSync(`${project.shared}/printed`));
  await openRun(run, "timeline");
  await page.getByRole("link", { name: /^a, attempt 1/ }).click();
  const transcript = group(page, "Transcript of a, attempt 1");
  const shown = () => transcript.evaluate(({ textContent }) => textContent);
  await expect(transcript).toContainText("Transcript truncated");
  await transcript.scrollIntoViewIfNeeded();
  await expect(transcript.getByText("Transcript truncated at 16 MB")).toBeInViewport();

  await button(page, "Stop").click();
  await expectState(page, "stopped");
  await expect.poll(shown).toMatch(/entries are left out here[^]*the-end/);
  expect((await shown()).length).toBeLessThan(600_000);

  await button(page, "Start").click();
  await expect.poll(shown).toMatch(/^x+… \[truncated: \d+ more characters\]/);
  await button(page, "Later").click();
  await expect(page.getByText(/^Showing 2\d\d KB to \d+ KB of 16\.\d MB$/)).toBeVisible();
});
