import { expect } from "@playwright/test";
import { button, expectState } from "./dashboard";
import { expectHistory, group, test, worker } from "./gate";

test("after a failed retry, the page and the terminal keep the work that was sent back", async ({
  page,
  project,
  openRun,
}) => {
  const spoils = "case $WAVEGATE_ATTEMPT in 2|3) echo spoilt > a; exit 3;; esac";
  const plan = project.plan({ a: ["a"], b: ["b"] });
  const { run, branch } = await project.start(plan, worker({ a: spoils }));
  const result = () => project.git("show", `${branch}:a`);

  const { stdout } = await project.cli("retry", run, "a", "--note", "Polish it.");
  expect(stdout).toContain(`wavegate drop ${run} a --keep-earlier   # Keep attempt 1`);
  expect(stdout).toContain("without any of its work, even attempt 1");
  expect((await project.json("drop", run, "b", "--keep-earlier")).error).toContain("no earlier");
  expect((await project.json("drop", run, "a", "--keep-earlier")).state).toBe("done");
  expect(result()).toBe("a");

  await project.json("retry", run, "a");
  await openRun(run);
  const failure = group(page, "a failed");
  await failure.getByRole("button", { name: "Drop worker…" }).click();
  await expect(failure).toContainText("This also drops attempt 1");
  await failure.getByRole("button", { name: "Keep earlier work…" }).click();
  await button(page, "Keep attempt 1").click();
  await expectState(page, "done");
  await expect(group(page, "a has not dealt with what you said")).toContainText("Polish it.");
  expect(result()).toBe("a");
  await expectHistory(page, "Dropped the retry of a");

  // The next attempt starts from what was kept, and not from what its worktree last held.
  await project.json("retry", run, "a");
  expect(result()).toBe("a\na");
});
