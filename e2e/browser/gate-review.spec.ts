import { existsSync } from "node:fs";
import { expect } from "@playwright/test";
import { button, expectAccessible, expectState } from "./dashboard";
import { attempts, freeze, group, test, UNTIL_GO, worker } from "./gate";

const TWO_WAVES = { a: ["a"], b: ["b"], c: ["c"], d: { files: ["d"], deps: ["a"] } };

test("a comment reaches only its owner, and the page shows what changed since", async ({
  page,
  project,
  openRun,
}) => {
  const { run } = await project.start(
    project.plan(TWO_WAVES),
    worker(),
    "--check",
    'echo >> "$SHARED/checks"',
  );
  await openRun(run);
  await expect(page.getByText("No surprises.")).toBeVisible();
  await expect(page.getByRole("region", { name: "Up next" })).toContainText("Wave 2d");

  for (const [file, text] of [
    ["a", "Rename <b>this</b>."],
    ["b", "Add a test."],
  ]) {
    await button(group(page, file), "Comment on line 1").click();
    await page.getByLabel(`Comment for ${file}`).fill(text);
    await button(page, "Add comment").click();
  }
  await page.reload();
  await expect(group(page, "a")).toContainText("Rename <b>this</b>.");
  await expectAccessible(page);
  for (const file of ["a", "c"]) await group(page, file).getByLabel("Viewed").check();
  await expect(page.getByText("2 of 3 viewed")).toBeVisible();

  await button(page, "Send 2 comments").click();
  const since = page.getByRole("link", { name: "Since your last look 2" });
  await expect(since).toBeVisible();
  expect(await attempts(project, run)).toEqual({ a: 2, b: 2, c: 1, d: 0 });
  const [toA, toB] = ["a-2", "b-2"].map((brief) => project.read(`../shared/${brief}`));
  expect(toA).toContain("a, line 1:\n> a\n\nRename <b>this</b>.");
  expect(toA).not.toContain("Add a test.");
  expect(toB).toContain("Add a test.");
  expect(toB).not.toContain("Rename");
  // The baseline, the wave, and the wave again.
  expect(project.read("../shared/checks")).toBe("\n\n\n");

  await expect(group(page, "a").getByLabel("Viewed")).not.toBeChecked();
  await expect(group(page, "c").getByLabel("Viewed")).toBeChecked();
  await since.click();
  await expect(group(page, "c")).toHaveCount(0);
  await expect(group(page, "a").locator("[data-line=context]")).toHaveCount(1);
  await expect(group(page, "a").locator("[data-line=added]")).toHaveCount(1);
});

test("surprises come first, and the last gate reviews the whole run", async ({
  page,
  project,
  openRun,
}) => {
  const report = JSON.stringify({
    notes: "Made it **async**.",
    interface_deviations: [{ description: "hash() returns a promise." }],
  });
  const command = worker({
    a: `echo '// TODO: salt' >> a; echo '${report}' > $WAVEGATE_RESULT`,
    b: "rm b",
  });
  const plan = project.plan(TWO_WAVES, { acceptance: ["A person can log in."] });
  await openRun((await project.start(plan, command)).run);
  const surprises = page.getByRole("region", { name: "Surprises" });
  await expect(surprises.getByRole("heading", { level: 3 })).toHaveText([
    "a departed from an interface contract",
    "b changed nothing",
    "1 stub marker in added lines",
  ]);
  await expect(surprises.getByRole("link", { name: "a:2" })).toBeVisible();
  await expect(group(page, "Work of a")).toContainText("Made it async.");
  await expect(page.getByRole("region", { name: "Checks" })).toContainText("nothing has verified");
  await expect(group(page, "Cost")).toContainText("unknown");

  await button(page, "Continue to wave 2").click();
  await expect(page.getByRole("region", { name: "Acceptance" })).toContainText(
    "A person can log in.",
  );
  await expect(page.locator("[data-file]")).toHaveText([/^a/, /^c/, /^d/]);
  await page.getByRole("link", { name: "Wave 1", exact: true }).click();
  await expect(page.locator("[data-file]")).toHaveText([/^a/, /^c/]);
  await expect(button(page, "Land on main")).toHaveCount(0);
});

test("an outdated diff is refused, and two tabs and the CLI start the wave once", async ({
  page,
  context,
  project,
  openRun,
}) => {
  const { run } = await project.start(project.plan(TWO_WAVES), worker({ d: UNTIL_GO }));
  const refusal = (tab) =>
    tab.getByRole("alert").filter({ hasText: /changed since|Cannot continue/ });
  const next = (tab) => button(tab, "Continue to wave 2");
  await freeze(page);
  await openRun(run);
  await expect(next(page)).toBeEnabled();
  await project.json("retry", run, "a");

  await next(page).click();
  await expect(refusal(page)).toContainText("The run has changed since you looked.");
  await expect(group(page, "a")).toContainText("Changed since last look");
  expect(existsSync(`${project.shared}/d-1`)).toBe(false);

  const other = await context.newPage();
  await freeze(other);
  await openRun(run, "gate", other);
  await expect(next(other)).toBeEnabled();
  const cli = project.spawn(["continue", run, "--detach"]);
  const answered = [page, other].map((tab) =>
    tab.waitForResponse((response) => response.request().method() === "POST"),
  );
  await Promise.all([next(page).click(), next(other).click(), ...answered]);
  const { exitCode } = await cli;
  for (const tab of [page, other]) await expectState(tab, "running");
  await expect
    .poll(async () => exitCode + (await refusal(page).count()) + (await refusal(other).count()))
    .toBe(2);

  project.write({ "../shared/go": "" });
  await expect.poll(async () => (await project.json("status", run)).state).toBe("done");
  expect(await attempts(project, run)).toEqual({ a: 2, b: 1, c: 1, d: 1 });
});

test("a diff of 300 files, with a binary, a rename and a 5 MB file, stays usable", async ({
  page,
  project,
  openRun,
}) => {
  project.commit({
    "src/before.js": "export const kept = true;\n",
    "src/edited.js": "let a = 1;\n",
  });
  const command = `cd src; for n in $(seq 100 395); do seq -f "const n%g = $n;" 30 > f$n.js; done
    mv before.js renamed.js; echo 'let a = 2;' > edited.js; printf 'a\\0b' > image.png; seq 1000000 1624999 > large.txt`;
  const fetched = [];
  page.on("request", (request) => request.url().includes("/patch") && fetched.push(request.url()));
  await openRun((await project.start(project.plan({ a: ["src/"] }), command)).run);
  await expect(page.getByText("0 of 300 viewed")).toBeVisible();

  await button(page, "Split").click();
  const edited = group(page, "src/edited.js");
  await expect(edited.locator("[data-line]")).toHaveText([/let a = 1;/, /let a = 2;/]);
  await expect(edited.locator(".hljs-keyword").first()).toHaveText("let");
  await edited.getByRole("button").first().focus();
  await page.keyboard.press("j");
  await page.keyboard.press("v");
  await expect(group(page, "src/f100.js").getByLabel("Viewed")).toBeChecked();

  const files = page.getByRole("navigation", { name: "Files" });
  await files.getByLabel("Find a file").fill("LARGE");
  await files.getByRole("link").click();
  const large = group(page, "src/large.txt");
  await expect(large).toBeInViewport();
  await expect(group(page, "src/image.png")).toContainText("Binary file");
  await expect(group(page, "src/renamed.js")).toContainText("src/before.js → src/renamed.js");
  await button(large, "Load diff").click();
  const whole = await large.getByRole("link", { name: "Open all of it" }).getAttribute("href");
  const end = await page.evaluate(
    async (url) => (await (await fetch(url)).text()).slice(-9),
    whole,
  );
  expect(end).toBe("+1624999\n");

  expect(fetched.length).toBeLessThan(30);
  expect(await page.locator("[data-line]").count()).toBeLessThan(4_000);
  await expect(button(page, "Land on main")).toBeInViewport();
});

test("the demo shows a newcomer a repair, a claim and a question, and lands", async ({
  page,
  project,
}) => {
  project.env.DEMO_PACE_MS = "0";
  await page.goto(await project.serve("demo"));
  await button(page, "Approve and start").click();
  await page.getByRole("link", { name: "Open the review" }).click();
  await expect(page.getByRole("main")).toContainText("A failed check went back to settle");
  await button(page, "Continue to wave 2").click();
  await expect(page.getByRole("main")).toContainText(/currency claimed 1 free file.*money\.test/);
  await button(page, "Continue to wave 3").click();
  await group(page, "Question from guide").getByRole("textbox").fill("Who pays whom");
  await button(page, "Answer").click();
  await expect(page.getByRole("main")).toContainText("# Who pays whom");
  await expect(page.getByRole("region", { name: "After landing" })).toContainText("npm test");
  await button(page, "Land on main").click();
  await expectState(page, "landed");
});
