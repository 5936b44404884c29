import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, expectAccessible, expectState } from "./dashboard";
import { expectHistory, group, test } from "./gate";

const SERVER = `require("http")
  .createServer((_, reply) => reply.end(require("fs").readFileSync("page.txt")))
  .listen(process.env.WAVEGATE_PORT, "localhost", () => console.log("Serving page.txt"));`;

/** The first resolver leaves the markers where they are. */
const WORKER = `case $WAVEGATE_NODE in
  page) echo "Helo" > page.txt;;
  title) echo "Shop, with search" > title.txt;;
  resolve-conflict-1) echo "Both" >> title.txt;;
  *) echo "Store, with search" > title.txt;;
esac`;

test("tries the app, fixes a line, updates from a conflicting main, and squashes", async ({
  page,
  project,
  openRun,
}) => {
  project.commit({ "server.js": SERVER, "title.txt": "Shop\n" });
  const plan = project.plan({ page: ["page.txt"], title: ["title.txt"] });
  const flags = ["--preview", "node server.js", "--check", "! grep BROKEN page.txt"];
  const { run } = await project.start(plan, WORKER, ...flags);
  const comeBack = () => page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await openRun(run);

  await button(page, "Start the app").click();
  const url = await group(page, "Try it").getByRole("link").getAttribute("href");
  const served = () => fetch(url).then((reply) => reply.text());
  expect(await served()).toBe("Helo\n");
  await expect(page.getByRole("log")).toContainText("Serving page.txt");
  const editor = await page.getByRole("link", { name: "Open in VS Code" }).getAttribute("href");
  const file = `${decodeURIComponent(editor.replace("vscode://file", ""))}/page.txt`;

  writeFileSync(file, "BROKEN\n");
  await comeBack();
  await expect(group(page, "Workspace")).toContainText("Not recorded yet: page.txt");
  await expect(button(page, "Land on main")).toBeHidden();
  await button(page, "Commit and check your edits").click();
  await expect(group(page, "Your edit (edit-1) fails a check")).toContainText("BROKEN");
  expect(project.git("show", `wavegate/${run}:page.txt`)).toBe("Helo");

  writeFileSync(file, "Hello\n");
  await comeBack();
  await button(page, "Commit and check your edits").click();
  await expectState(page, "done");
  await expect(group(page, "Your edit (edit-2)")).toContainText("Hello");
  expect(await served()).toBe("Hello\n");

  project.commit({ "title.txt": "Store\n", "theirs.txt": "Theirs\n" }, "Rename the shop");
  await comeBack();
  await expect(group(page, "Base")).toContainText(
    "main is 1 commit ahead. It conflicts in title.txt.",
  );
  await button(page, "Update, and resolve with an agent").first().click();
  await expect(group(page, "The update from main (update-1) has a conflict")).toContainText(
    "Conflict markers are left",
  );
  await button(page, "Resolve with an agent").click();
  await expectState(page, "done");
  const update = group(page, "The update from main (update-1)");
  await expect(update).toContainText("resolve-conflict-2 resolved its conflict");
  await expect(update).toContainText("Store, with search");
  await expect(group(page, "An agent resolved the conflict of update-1")).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("theirs.txt");
  await expectAccessible(page);

  const hook = `${project.dir}/.git/hooks/commit-msg`;
  writeFileSync(hook, `#!/bin/sh\ngrep -q '^feat: ' "$1"\n`);
  chmodSync(hook, 0o755);
  await button(page, "Edit the squash message…").click();
  await page.getByLabel("Commit message").fill("feat: add search");
  await button(page, "Squash with this message").click();
  await expectState(page, "landed");
  rmSync(hook);
  expect(project.git("log", "-2", "--format=%s")).toBe("feat: add search\nRename the shop");
  expect(project.read("page.txt") + project.read("title.txt")).toBe("Hello\nStore, with search\n");
  await expect(served()).rejects.toThrow();
  expect(() => readFileSync(file)).toThrow("ENOENT");
  await expectHistory(page, "Took in edits from the workspace", "Updated from main", "Landed");
});
