// Every page that holds input keeps it under a reload, Back, a second tab and a server restart.
import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { parse } from "yaml";
import { Project } from "../support/project";
import { button, expectAccessible, expectState, test } from "./dashboard";

const PLAN = `title: Accounts
feature_slug: accounts
verdict: SUITABLE
waves:
  - number: 1
    agents:
      # Ask Legal first.
      - id: api
        task: Return the user.
        files: [src/api.ts, src/errors.ts]
      - id: db
        task: Store each user.
        files: [src/db.ts]
`;

const valid = (page) => expect(page.locator("[data-validity]")).toContainText(/Valid|warning/);
const planUrl = (project, page) =>
  `${page}?${new URLSearchParams({ repo: project.dir, file: "plan.yaml" })}`;

async function goHome(page) {
  await page.getByRole("banner").getByRole("link").first().click();
  await expect(page.getByRole("heading", { name: "Needs you" })).toBeVisible();
}

/** `holds` checks a page. `whileDown` is what the person does while there is no server. */
async function survives(page, project, holds, whileDown, leave = goHome) {
  await page.reload();
  await holds(page);

  await leave(page);
  await page.goBack();
  await holds(page);

  const second = await page.context().newPage();
  await second.goto(page.url());
  await holds(second);
  await second.close();

  const server = project.servers.at(-1);
  server.kill("SIGKILL");
  await server;
  await whileDown();
  await project.serve("open", new URL(page.url()).port);
  await holds(page);
}

async function typeEdits(page) {
  await page.getByLabel("Brief of api").fill("Mine.");
  await button(page, "Add an agent or a wave").click();
  await page.getByLabel("Name", { exact: true }).fill("half-typed");
  await page.getByRole("tab", { name: "Whole text" }).click();
  await page.getByRole("tab", { name: "Briefs and files" }).click();
}

async function holdsEdits(page) {
  await expect(page.getByLabel("Brief of api")).toHaveValue("Mine.");
  await expect(page.getByLabel("Name", { exact: true })).toHaveValue("half-typed");
}

const typeOffline = (page) => async () => {
  await page.getByLabel("Brief of db").fill("Typed offline.");
  await expect(page.getByText("Wavegate does not answer")).toBeVisible();
};

test("the editor keeps edits through everything, combines them with a change on disk, and undoes the save", async ({
  page,
  project,
  dashboard,
}) => {
  project.write({ "plan.yaml": PLAN });
  await dashboard.open(planUrl(project, "/plan/edit"));
  await button(page, "Remove src/errors.ts (api)").click();
  await page.getByLabel("Wave of api").selectOption("2");
  await valid(page);
  await typeEdits(page);
  await survives(page, project, holdsEdits, typeOffline(page));
  await expect(button(page, "Save")).toBeEnabled();

  const [here, away] = ["plan.yaml", "away.yaml"].map((name) => path.join(project.dir, name));
  renameSync(here, away);
  await expect(page.getByLabel("The plan with your edits")).toHaveValue(/Typed offline/);
  const theirs = PLAN.replace("title: Accounts", "title: Theirs");
  project.write({ "plan.yaml": theirs });
  await expect(button(page, "Combine both")).toBeVisible();
  await holdsEdits(page);
  await valid(page);
  await expectAccessible(page);
  await button(page, "Combine both").click();
  await expect(button(page, "Combine both")).toBeHidden();
  await button(page, "Save").click();
  await expect(page.getByText("Your changes are saved.")).toBeVisible();

  const saved = project.read("plan.yaml");
  expect(saved).toMatch(/# Ask Legal first.\n +- id: api/);
  expect(parse(saved)).toMatchObject({
    title: "Theirs",
    waves: [
      { number: 1, agents: [{ id: "db", task: "Typed offline." }] },
      { number: 2, agents: [{ id: "api", task: "Mine.", files: ["src/api.ts"] }] },
    ],
  });
  await button(page, "Undo").click();
  await expect(button(page, "Redo")).toBeEnabled();
  expect(project.read("plan.yaml")).toBe(theirs);

  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await page.getByRole("button", { name: /^Load: After save 1/ }).click();
  await button(page, "Save").click();
  await expect(page.getByText("Your changes are saved.")).toBeVisible();
  expect(project.read("plan.yaml")).toBe(saved);
});

test("an amendment keeps its edits and the nodes chosen to run again", async ({
  page,
  project,
  dashboard,
}) => {
  project.write({ "plan.yaml": PLAN });
  const run = await project.propose("plan.yaml");
  await dashboard.open(`/runs/${run}/amend`);
  await page.getByLabel("Brief of api").fill("A mistake.");
  await button(page, "Save").click();
  await button(page, "Undo").click();
  await expect(page.locator('[data-line="added"]')).toHaveText([/Return the user/]);
  await button(page, "Approve and start").click();
  await expectState(page, "done");

  await dashboard.open(`/runs/${run}/amend`);
  await typeEdits(page);
  await valid(page);
  const again = (page) => page.getByRole("checkbox", { name: "db" });
  await again(page).check();
  const holds = async (page) => {
    await holdsEdits(page);
    await expect(again(page)).toBeChecked();
  };
  await survives(page, project, holds, typeOffline(page));
  await button(page, "Propose amendment").click();
  await expect(page.locator('[data-line="added"]')).toHaveText([/Mine/, /Typed offline/]);
});

test("home keeps a task, and a run keeps its changed settings", async ({
  page,
  project,
  dashboard,
}) => {
  const command = "echo done > task.txt";
  project.commit({ "wavegate.config.json": JSON.stringify({ command }) });
  await dashboard.open();
  const task = (page) => page.getByLabel("One task in repo");
  await task(page).fill("Mend the link.\nAnd its test.");
  await survives(
    page,
    project,
    (page) => expect(task(page)).toHaveValue("Mend the link.\nAnd its test."),
    async () => {
      await button(page, "Review task").click();
      await expect(page.getByRole("alert").filter({ hasText: "still running" })).toBeVisible();
    },
    async () => {
      await page.getByRole("link", { name: /^Settings/ }).click();
      await expect(page.getByRole("region", { name: "This machine" })).toBeVisible();
    },
  );
  await button(page, "Review task").click();
  await button(page, "Approve and start").click();
  await expectState(page, "done");

  const [{ run }] = await project.json("status");
  await dashboard.open(`/runs/${run}/gate`);
  await button(page, "Change settings").click();
  const dollars = (page) => page.getByLabel("Dollars per run");
  const checks = (page) => page.getByRole("textbox", { name: "Checks", exact: true });
  await dollars(page).fill("2");
  await survives(
    page,
    project,
    (page) => expect(dollars(page)).toHaveValue("2"),
    async () => {
      await checks(page).fill("test -f task.txt");
      await expect(page.getByText("Not saved yet")).toBeVisible();
    },
  );
  await expect(page.getByRole("region", { name: "Commands" })).toContainText("test -f task.txt");
  await page
    .getByRole("button", { name: /^Approve/ })
    .first()
    .click();
  await expectState(page, "done");
  await expect(page.getByRole("group", { name: "Cost" })).toContainText("$2");

  await goHome(page);
  await expect(task(page)).toBeEditable();
  await expect(task(page)).toHaveValue("");
});

test("New plan asks for a worker where there is none, keeps the form, and keeps a failed request", async ({
  page,
  project,
  dashboard,
}) => {
  // Wherever this machine has its agents, they are not on this path.
  const bin = path.join(project.shared, "bin");
  mkdirSync(bin);
  symlinkSync(process.execPath, path.join(bin, "node"));
  project.env.PATH = `${bin}:/usr/bin:/bin`;
  project.commit({ "wavegate.config.json": "{}" });
  project.write({ "../shared/result": JSON.stringify(parse(PLAN)) });
  const command = 'cp "$SHARED/result" "$WAVEGATE_RESULT"';

  await dashboard.open(`/new?${new URLSearchParams({ repo: project.dir })}`);
  const request = (page) => page.getByLabel("What should be built?");
  await request(page).fill("Add accounts.");
  await expect(button(page, "Start the scout")).toBeDisabled();
  await page.getByRole("textbox", { name: "Command" }).fill(command);
  await page.getByLabel("Dollars").fill("2");
  await page.getByLabel("Have a critic").check();
  await expectAccessible(page);
  const holds = async (page) => {
    await expect(request(page)).toHaveValue("Add accounts.");
    await expect(page.getByRole("textbox", { name: "Command" })).toHaveValue(command);
    await expect(page.getByLabel("Dollars")).toHaveValue("2");
    await expect(page.getByLabel("Have a critic")).toBeChecked();
  };
  await survives(page, project, holds, async () => {
    await button(page, "Start the scout").click();
    await expect(page.getByRole("alert").filter({ hasText: "still running" })).toBeVisible();
  });
  await button(page, "Start the scout").click();
  await expect(page.getByRole("group", { name: "Cost" })).toContainText("$2.00");
  await page.getByRole("link", { name: "Review the plan" }).click();
  await expect(button(page, "Approve and start")).toBeEnabled();

  const file = "docs/IMPL/IMPL-accounts.yaml";
  const planned = project.read(file);
  const refusal = { ...parse(PLAN), verdict: "NOT_SUITABLE", alternative: "Use one agent." };
  project.write({ "../shared/result": JSON.stringify(refusal) });
  const change = page.getByLabel("What should change?");
  await button(page, "Request changes").click();
  await change.fill("Merge the two.");
  await button(page, "Send to the scout").click();
  await expect(page.getByText("The plan is as it was.")).toBeVisible();
  expect(project.read(file)).toBe(planned);
  await page.getByRole("link", { name: "Back to the plan" }).click();
  await button(page, "Request changes").click();
  await expect(change).toHaveValue("Merge the two.");

  await page.goBack();
  await page.getByRole("link", { name: "Ask again" }).click();
  await expect(change).toHaveValue("Merge the two.");
  project.write({ "../shared/result": JSON.stringify(parse(PLAN.replace("Store", "Keep"))) });
  await button(page, "Send to the scout").click();
  await page.getByRole("link", { name: "Review the plan" }).click();
  await expect(button(page, "Undo")).toBeEnabled();
  await button(page, "Undo").click();
  await expect(button(page, "Redo")).toBeEnabled();
  expect(project.read(file)).toBe(planned);
});

test("a dropped plan stays with its repository, keeps its edits, and can be saved into it", async ({
  page,
  project,
  dashboard,
}) => {
  const other = new Project({ "README.md": "# Other\n" });
  await dashboard.open();
  // The repository that was opened last comes first, and takes what is dropped outside any.
  await project.spawn(["open", "--no-browser"], { cwd: other.dir });
  const section = page.locator("section", { has: page.locator(`[data-repo="${project.dir}"]`) });
  const drop = async () => {
    await dashboard.open();
    await expect(page.locator("[data-repo]").first()).toHaveAttribute("data-repo", other.dir);
    await expect(button(section, "Open or drop a file")).toBeEnabled();
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "accounts.yaml"));
      return transfer;
    }, PLAN);
    await section.dispatchEvent("drop", { dataTransfer });
    await expect(button(page, "Dismiss")).toBeVisible();
    expect(new URL(page.url()).searchParams.get("repo")).toBe(project.dir);
  };
  await drop();
  await page.getByRole("link", { name: "Edit", exact: true }).click();
  await page.getByLabel("Brief of api").fill("Mine.");
  await button(page, "Save").click();
  await expect(page.getByText("Your changes are saved.")).toBeVisible();

  await drop();
  await button(page, "Dismiss").click();
  await expect(page.getByRole("link", { name: /Accounts/ })).toHaveCount(1);
  await section.getByRole("link", { name: /Accounts/ }).click();
  for (const [name, refusal] of [
    ["../out.yaml", "path in the repository"],
    ["wavegate.config.json", "exists"],
  ]) {
    await page.getByLabel("Path in the repository").fill(name);
    await button(page, "Save into the repository").click();
    await expect(page.getByRole("alert").filter({ hasText: refusal })).toBeVisible();
  }
  await page.getByLabel("Path in the repository").fill("plans/accounts.yaml");
  await button(page, "Save into the repository").click();
  await expect(button(page, "Dismiss")).toBeHidden();
  expect(project.read("plans/accounts.yaml")).toBe(PLAN.replace("Return the user.", "Mine."));
  await dashboard.open();
  await expect(page.getByRole("link", { name: /Accounts/ })).toHaveText([/plans\/accounts.yaml/]);
  await other.remove();
});
