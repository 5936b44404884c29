import { expect } from "@playwright/test";
import { button, expectAccessible, expectState } from "./dashboard";
import { attempts, group, test, worker } from "./gate";

async function comment(page, file, place, to, text) {
  await button(group(page, file), `Comment on ${place}`).click();
  await page.getByLabel(`Comment for ${to}`).fill(text);
  await button(page, "Add comment").click();
  await expect(page.getByLabel(`Comment for ${to}`)).toHaveCount(0);
}

test("comments outlast a gate, a change and a rewind, and go to who wrote the line", async ({
  page,
  project,
  openRun,
}) => {
  project.commit({ both: "1\n2\n3\n4\n5\n6\n", dos: "x\ny\n" });
  const plan = project.plan({ a: ["both", "image", "dos"], d: { files: ["both"], deps: ["a"] } });
  const command = worker({
    a: `printf 'a%s\\n2\\n3\\n4\\n5\\n6\\n' $WAVEGATE_ATTEMPT > both; printf 'a\\0' > image; printf 'x\\r\\ny\\r\\n' > dos`,
    d: "true",
  });
  const { run } = await project.start(plan, command);
  await openRun(run);
  await expect(group(page, "dos")).toContainText("Only line endings changed.");
  await comment(page, "image", "the whole file", "a", "Use a PNG.");
  await comment(page, "both", "line 1", "a", "Too short.");

  await button(page, "Continue to wave 2").click();
  const asked = page.getByRole("alertdialog", { name: "2 comments have not been sent" });
  await expect(asked).toContainText("Use a PNG.");
  await expectAccessible(page);
  await button(asked, "Continue without sending").click();

  const both = group(page, "Changed by a and d");
  await expect(both.locator("[data-comment]")).toContainText([/a1.*Outdated.*Too short\./]);
  await both.scrollIntoViewIfNeeded();
  await expect(both.locator("[data-line]")).toContainText(["by a", "by d"]);
  await comment(page, "both", "removed line 1", "a", "Keep this.");
  await button(both, "Comment on line 7").click();
  await page.getByLabel("Comment for d").fill("Half a th");
  await page.getByRole("link", { name: "Timeline", exact: true }).click();
  await expect(page.getByRole("region", { name: "History" })).toBeVisible();
  await page.goBack();
  await expect(page.getByLabel("Comment for d")).toHaveValue("Half a th");
  await expectAccessible(page);
  await button(page, "Add comment").click();
  await expect(button(page, "Send 4 comments")).toBeVisible();

  await project.json("rewind", run, "1");
  const other = page.getByRole("region", { name: "Comments on other work" });
  await expect(other).toContainText(/Set aside.*Half a th.*was rewound/);
  await page.setViewportSize({ width: 390, height: 800 });
  await button(page, "Send 3 comments").click();
  await expect(page.getByRole("link", { name: "Since your last look 1" })).toBeVisible();
  expect(project.read("../shared/a-2")).toMatch(/Too short\.[^]*Use a PNG\./);
  await button(page, "Continue to wave 2").click();
  await expectState(page, "done");
  expect(await attempts(project, run)).toEqual({ a: 2, d: 2 });
  expect(project.read("../shared/d-2")).not.toContain("Half a th");
});

test("a browser's old comments are adopted, and a half-typed note outlasts a grant", async ({
  page,
  project,
  openRun,
}) => {
  const command = worker({ a: "echo 1 > one; echo 2 > two" });
  const { run, nodes } = await project.start(project.plan({ a: ["a"] }), command);
  const blob = project.git("rev-parse", `${nodes[0].ref}:a`).slice(0, 12);
  const old = { owner: "a", label: "a", side: "new", line: 1, quote: "a" };
  const kept = [
    { ...old, version: `${"0".repeat(12)}-${blob}-100644`, text: "From before." },
    { ...old, version: "0-0-100644", text: "From long before." },
  ];
  await openRun(run, "timeline");
  const key = `wavegate:comments:${run}`;
  await page.evaluate(
    ([key, text]) => localStorage.setItem(key, text),
    [key, JSON.stringify(kept)],
  );
  await openRun(run);
  await expect(group(page, "a").locator("[data-comment]")).toContainText([
    /Outdated.*From long before\./,
    /Not sentEdit.*From before\./,
  ]);
  await expect.poll(() => page.evaluate((key) => localStorage.getItem(key), key)).toBeNull();
  expect((await project.json("status", run)).comments).toHaveLength(2);

  const note = page.getByLabel("Note for a");
  await button(page, "Retry…").first().click();
  await note.fill("Leave the other");
  for (const left of [
    "a changed 1 file that it does not own",
    "a was granted 2 files beyond the plan",
  ]) {
    await button(page, "Grant").first().click();
    await expect(group(page, left)).toBeVisible();
    await expect(note).toHaveValue("Leave the other");
  }
  await page.reload();
  await expect(note).toHaveValue("Leave the other");
  await button(page, "Cancel").click();
  await button(page, "Retry…").click();
  await expect(note).toHaveValue("");
});
