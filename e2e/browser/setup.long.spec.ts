import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import which from "which";
import { Project, WRITE_OWNED } from "../support/project";
import { button, expectAccessible, expectState, test as base } from "./dashboard";

const PAIR = {
  sprint_name: "pair",
  tasks: [
    { name: "code", files: ["src/"] },
    { name: "notes", files: ["notes.txt"] },
  ],
};
const SAVE = "Save as this repository's defaults";

/** No config, and no agent on the PATH. */
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it.
  project: async ({}, use) => {
    const project = new Project({
      "package.json": JSON.stringify({ scripts: { test: "true" } }),
      "plan.json": JSON.stringify(PAIR),
    });
    const bin = path.join(project.root, "bin");
    mkdirSync(bin);
    for (const name of ["node", "npm", "git"]) symlinkSync(which.sync(name), path.join(bin, name));
    const hasAgent = (dir) => ["claude", "codex"].some((name) => existsSync(path.join(dir, name)));
    project.env.PATH = [bin, ...project.env.PATH.split(":").filter((dir) => !hasAgent(dir))].join(
      ":",
    );
    await use(project);
    await project.remove();
  },
});

test("goes from a repository with no config to landed work", async ({
  page,
  project,
  dashboard,
}) => {
  await dashboard.open();
  await page.getByRole("link", { name: /plan\.json/ }).click();
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    "No worker is installed",
  );
  await expect(page.getByRole("main")).not.toContainText("--command");
  await expect(page.getByRole("link", { name: "npm run test", exact: true })).toBeVisible();

  await page.getByRole("textbox", { name: "Command", exact: true }).fill(WRITE_OWNED);
  await expect(page.getByRole("region", { name: "Commands" })).toContainText("npm run test");
  await page.getByLabel("Search the graph").fill("src/deep/file.ts");
  await expect(page.getByText("1 match", { exact: true })).toBeVisible();
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the offline file" }).click();
  expect((await download).suggestedFilename()).toBe("plan.html");

  await button(page, SAVE).click();
  await expect(page.getByText("From the config").first()).toBeVisible();
  expect(JSON.parse(project.read("wavegate.config.json")).check).toEqual(["npm run test"]);

  await page.getByRole("link", { name: "No dollar cap", exact: true }).click();
  await page.keyboard.type("2");
  await button(page, "Approve and start").click();
  await expectState(page, "done");
  await expect(page.getByRole("group", { name: "Cost" })).toContainText("$2");

  await page.goBack();
  await expect(button(page, "Start a second run")).toBeVisible();
  await expect(button(page, "Approve and start")).toHaveCount(0);
  await expect(page.getByLabel("Dollars per run")).toHaveValue("2");
  await page.getByRole("link", { name: /^Open pair/ }).click();
  await button(page, "Land").click();
  await expectState(page, "landed");
  expect(project.read("notes.txt")).toBe("notes\n");
  expect(await project.json("status")).toHaveLength(1);

  await dashboard.open();
  await expect(button(page, "Show 1 finished plan")).toBeEnabled();
  await button(page, "Forget repo").click();
  await expect(page.getByRole("region", { name: "Plans in repo" })).toHaveCount(0);
  await page.getByLabel("Open a repository").fill(project.root);
  await button(page, "Open").click();
  await expect(page.getByText("is not in a git repository")).toBeVisible();
  await page.getByRole("region", { name: "Finished" }).getByRole("link").click();
  await expectState(page, "landed");
  await expect(page.getByText("is not in a git repository")).toHaveCount(0);
  await page.goBack();
  await page.getByLabel("Open a repository").fill(project.dir);
  await button(page, "Open").click();
  await expect(page.getByRole("region", { name: "Plans in repo" })).toBeVisible();
});

for (const place of ["plan", "settings"]) {
  test(`keeps what is typed into /${place} over a reload, Back, a second tab and a restart`, async ({
    page,
    context,
    project,
    dashboard,
  }) => {
    project.write({ "wavegate.config.json": JSON.stringify({ command: "true", "max-calls": 9 }) });
    await dashboard.open(
      `/${place}?${new URLSearchParams({ repo: project.dir, file: "plan.json" })}`,
    );
    const dollars = page.getByLabel("Dollars per run");
    await dollars.fill("2");
    await page.reload();
    await expect(dollars).toHaveValue("2");

    await page.getByLabel("Workers at once").fill("1");
    await page.getByRole("link", { name: "Wavegate" }).click();
    await expect(page.getByRole("region", { name: "Plans in repo" })).toContainText(
      place === "plan" ? "in 2 waves" : "in 1 wave",
    );
    await page.goBack();
    await expect(page.getByLabel("Workers at once")).toHaveValue("1");

    const other = await context.newPage();
    await other.goto(page.url());
    await expect(other.getByLabel("Dollars per run")).toHaveValue("2");
    await other.getByLabel("Tool calls per worker").fill("7");
    await expect(page.getByLabel("Tool calls per worker")).toHaveValue("7");
    await other.close();

    project.servers[0].kill("SIGKILL");
    await project.servers[0];
    await dollars.fill("3");
    await expect(page.getByText("Not saved yet")).toBeVisible();
    await project.serve("open", Number(new URL(page.url()).port));
    await expect(page.getByText("Not saved yet")).toHaveCount(0);

    await button(page, SAVE).click();
    await expect
      .poll(() => JSON.parse(project.read("wavegate.config.json")))
      .toEqual({ command: "true", "max-calls": 7, maxUsd: 3, maxWorkers: 1 });
    if (place === "settings")
      await expect(page.getByRole("region", { name: "This machine" })).toContainText(/gitReady/);
  });
}
