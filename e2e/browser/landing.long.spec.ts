import { chmodSync, existsSync, rmSync } from "node:fs";
import { expect } from "@playwright/test";
import { until } from "../support/project";
import { button, expectState } from "./dashboard";
import { group, test } from "./gate";

test("stops a hanging hook, shows its refusal, and squashes with the message that was typed", async ({
  page,
  project,
  openRun,
}) => {
  const { run } = await project.start(project.plan({ a: ["a"], b: ["yarn.lock"] }));
  const hook = `#!/bin/sh
    mkdir "$SHARED/once" 2>/dev/null && exec sleep 600
    grep -q '^feat: ' "$1" || { echo "use Conventional Commits"; exit 1; }`;
  project.write({ ".git/hooks/commit-msg": hook });
  chmodSync(`${project.dir}/.git/hooks/commit-msg`, 0o755);
  await openRun(run);
  await expect(page.getByRole("region", { name: "Lands on" })).toContainText(
    `repomain${project.dir}`,
  );

  await button(page, "Squash and land").click();
  await until(() => existsSync(`${project.shared}/once`));
  await button(page, "Stop").click();
  await expect(group(page, "The run was not landed")).toContainText("was stopped");

  await page.getByLabel("Commit message").fill("Add a");
  await button(page, "Squash with this message").click();
  await expect(group(page, "The run was not landed")).toContainText("use Conventional Commits");
  await expect(page.getByLabel("Commit message")).toHaveValue("Add a");

  await page.getByLabel("Commit message").fill("feat: add a");
  await button(page, "Squash and land").click();
  await expectState(page, "landed");
  expect(project.git("log", "-1", "--format=%B").trim()).toBe("feat: add a");
  await expect(page.getByRole("region", { name: "Landed on" })).toContainText("need installing");
  rmSync(`${project.dir}/.git/hooks/commit-msg`);
});

test("a draft request leaves Needs you, and its run can be discarded", async ({
  page,
  project,
  openRun,
}) => {
  const { run, head } = await project.start(project.plan({ a: ["a"] }));
  project.git("init", "--quiet", "--bare", "../shared/fork.git");
  project.git("remote", "add", "fork", "../shared/fork.git");
  project.write({ "../shared/bin/gh": "#!/bin/sh\necho https://example.com/pull/7\n" });
  chmodSync(`${project.shared}/bin/gh`, 0o755);
  await openRun(run);
  await button(page, "Describe the pull request…").click();
  await page.getByLabel("Branch", { exact: true }).fill("feat/a");
  await page.getByLabel("Open as a draft").check();
  await button(page, "Push and open").click();
  await expect(page.getByRole("region", { name: "Lands on" })).toContainText(
    "Drafthttps://example.com/pull/7",
  );
  expect(project.git("-C", "../shared/fork.git", "rev-parse", "feat/a")).toBe(head);
  project.git("remote", "remove", "fork");

  await page.goto(new URL("/", page.url()).href);
  await expect(page.getByRole("region", { name: "In review" })).toContainText(run);
  await expect(page.getByRole("region", { name: "Needs you" })).not.toContainText(run);

  await openRun(run);
  await button(page, "Discard…").click();
  await button(page, "Discard the run").click();
  await expectState(page, "rejected");
});
