import { expect } from "@playwright/test";
import { parse } from "yaml";
import { WRITE_OWNED } from "../support/project";
import { button, expectAccessible, expectState, test } from "./dashboard";

const PLAN = `# Agreed on Monday.
title: Accounts
feature_slug: accounts
verdict: SUITABLE
ticket: T-1 # Our own key.
test_command: "true"
interface_contracts:
  - name: User
    location: src/user.ts
    description: One row of the users table.
    definition: "type User = { id: number }"
scaffolds:
  - file_path: src/user.ts
    contents: "type User = { id: number }"
file_ownership:
  - { file: src/api.ts, agent: api, wave: 1 }
  - { file: src/errors.ts, agent: api, wave: 1 }
  - { file: src/db.ts, agent: db, wave: 1 }
  - { file: src/style.css, agent: style, wave: 1 }
  - { file: docs/accounts.md, agent: guide, wave: 1 }
waves:
  - number: 1
    agents:
      - id: api
        task: Return the signed-in User. # Keep it short.
        files: [src/api.ts, src/errors.ts]
      - id: db
        task: Store each User.
        files: [src/db.ts]
      - id: style
        task: Style the form.
        files: [src/style.css]
      - id: guide
        task: Explain signing in.
        files: [docs/accounts.md]
`;

const tab = (page, name) => page.getByRole("tab", { name });
const added = (page) => page.locator('[data-line="added"]');

test("edits briefs, contracts and owners, keeps the rest of the file, and overwrites nobody", async ({
  page,
  project,
  dashboard,
}) => {
  const onWindows = (text) => text.replaceAll("\n", "\r\n");
  project.write({ "plan.yaml": onWindows(PLAN) });
  await dashboard.open(`/plan?${new URLSearchParams({ repo: project.dir, file: "plan.yaml" })}`);
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await expect(button(page, "Save")).toBeDisabled();

  await page.getByLabel("Brief of api").fill("Return <b>the</b> User.");
  await page.getByLabel("Move src/errors.ts from api").selectOption("db");
  await expect(page.getByRole("group", { name: "db", exact: true })).toContainText("src/errors.ts");
  await tab(page, "Contracts").click();
  await page.getByLabel("Description of User").fill("A person.");
  await page.reload();
  await expect(added(page)).toContainText(["A person.", "Return <b>the</b> User."]);
  await expectAccessible(page);

  await tab(page, "Whole text").click();
  const text = page.getByLabel("The plan's text");
  const edited = await text.inputValue();
  await text.fill(edited.replaceAll("src/style.css", "src/db.ts"));
  await expect(page.locator('[data-finding="OVERLAP"]')).toContainText("src/db.ts");
  await text.fill(edited);
  await expect(page.locator("[data-validity]")).toContainText("Valid");
  expect(project.read("plan.yaml")).toBe(onWindows(PLAN));

  await button(page, "Save").click();
  await expect(button(page, "Approve and start")).toBeVisible();
  const expected = PLAN.replace("the signed-in User", "<b>the</b> User")
    .replace("One row of the users table.", "A person.")
    .replace("errors.ts, agent: api", "errors.ts, agent: db")
    .replace("[src/api.ts, src/errors.ts]", "[src/api.ts]")
    .replace("[src/db.ts]", "[src/db.ts, src/errors.ts]");
  expect(project.read("plan.yaml")).toBe(onWindows(expected));

  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await page.getByLabel("Brief of db").fill("Mine.");
  project.write({ "plan.yaml": `${PLAN}# Theirs.\n` });
  await button(page, "Save").click();
  await expect(page.getByRole("alert").filter({ hasText: "has changed" })).toBeVisible();
  await expect(page.getByLabel("Brief of db")).toHaveValue("Mine.");
  expect(project.read("plan.yaml")).toBe(`${PLAN}# Theirs.\n`);
});

test("revises a run's own plan, then amends a contract after a deviation and reruns only its users", async ({
  page,
  project,
  dashboard,
}) => {
  const description = "User ids had to be strings.";
  const report = JSON.stringify({ interface_deviations: [{ description, affects: ["db"] }] });
  const worker = `if [ $WAVEGATE_ROLE = scout ]; then exec cp "$SHARED/result" "$WAVEGATE_RESULT"; fi
    cat > "$SHARED/$WAVEGATE_NODE"; ${WRITE_OWNED}
    if [ $WAVEGATE_ROLE = scaffold ]; then grep -m1 '^type User' "$SHARED/@scaffold" > src/user.ts; fi
    if [ "$WAVEGATE_NODE$WAVEGATE_ATTEMPT" = api1 ]; then echo '${report}' > "$WAVEGATE_RESULT"; fi`;
  const reworded = parse(PLAN.replace("Style the form.", "Style both forms."));
  project.write({ "plan.yaml": PLAN, "../shared/result": JSON.stringify(reworded) });
  const run = await project.propose("plan.yaml", worker);
  await dashboard.open(`/runs/${run}`);

  await button(page, "Request changes").click();
  await expect(page.getByRole("dialog")).toContainText('cp "$SHARED/result"');
  await page.getByLabel("What should change?").fill("There are two forms.");
  await page.keyboard.press("Control+Enter");
  await page.getByRole("link", { name: "Review the plan" }).click();

  await expectState(page, "awaiting-approval");
  await expect(page.getByRole("region", { name: "What changed" })).toContainText(
    "There are two forms.",
  );
  await expect(added(page)).toHaveText([/Style both forms/]);

  await button(page, "Approve and start").click();
  await expectState(page, "done");
  await page
    .getByRole("link", { name: /^Review/ })
    .first()
    .click();
  await page.getByRole("link", { name: "Revise the contract" }).click();

  await expect(page.getByText("api departed from a contract")).toBeVisible();
  await expect(button(page, "Propose amendment")).toBeDisabled();
  const revised = "type User = { id: string }";
  await page.getByLabel("Definition of User").fill(revised);
  await page.getByLabel("Contents of src/user.ts").fill(revised);
  const proposed = () =>
    page
      .getByRole("checkbox", { checked: true })
      .evaluateAll((boxes) => boxes.map((box) => box.ariaLabel));
  await expect.poll(proposed).toEqual(["@scaffold", "api", "db"]);

  await tab(page, "Briefs and files").click();
  await button(page, "Add an agent or a wave").click();
  const form = page.getByRole("group", { name: "New agent" });
  await form.getByLabel("Name").fill("admin");
  await form.getByLabel("Brief").fill("List everyone.");
  await form.getByLabel("Files").fill("../admin.ts");
  await button(page, "Add to the plan").click();
  await expect(page.locator('[data-finding="PATH-OUTSIDE"]').first()).toBeVisible();
  await expect(button(page, "Propose amendment")).toBeDisabled();
  await tab(page, "Whole text").click();
  const text = page.getByLabel("The plan's text");
  await text.fill((await text.inputValue()).replaceAll("../admin.ts", "src/admin.ts"));
  await page.getByRole("checkbox", { name: "guide" }).check();
  await button(page, "Propose amendment").click();

  await expectState(page, "awaiting-approval");
  const amendment = page.getByRole("region", { name: "The amendment" });
  await expect(amendment.getByRole("listitem")).toHaveText([
    "@scaffold: the interfaces changed",
    "api: it uses the contract User",
    "db: it uses the contract User",
    "guide: you chose it",
  ]);
  await expect(added(page)).toContainText([revised, revised, "number: 2"]);
  expect(project.read("../shared/db")).not.toContain(revised);

  await button(page, "Approve and start").click();
  await page.locator('[data-gate="@gate-1"]').getByRole("button", { name: "Continue" }).click();
  await expectState(page, "done");
  const { nodes } = await project.json("status", run);
  const attempts = Object.fromEntries(nodes.map(({ id, attempts }) => [id, attempts]));
  expect(attempts).toEqual({ "@scaffold": 2, api: 2, db: 2, style: 1, guide: 2, admin: 1 });
  expect(project.read("../shared/db")).toContain(revised);
  expect(project.read("../shared/@scaffold")).not.toContain("id: number");
  expect(project.read("plan.yaml")).toBe(PLAN);
});
