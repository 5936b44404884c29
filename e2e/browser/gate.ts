import { mkdirSync, rmSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { Project, WRITE_OWNED } from "../support/project";
import { button, expectState, test as base } from "./dashboard";

/** One repository and one dashboard serve every test, and each test starts from the first commit. */
export const test = base.extend({
  served: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it.
    async ({}, use) => {
      const project = new Project();
      project.env.PATH = `${project.shared}/bin:${project.env.PATH}`;
      const first = project.git("rev-parse", "HEAD");
      await use({ project, first, address: new URL(await project.serve()) });
      await project.remove();
    },
    { scope: "worker" },
  ],
  project: async ({ served: { project, first } }, use) => {
    await use(project);
    project.git("reset", "--quiet", "--hard", first);
    project.git("clean", "--quiet", "-fd");
    rmSync(project.shared, { recursive: true });
    mkdirSync(project.shared);
  },
  openRun: async ({ page, served: { address } }, use) => {
    await use(async (run, tab = "gate", target = page) => {
      await target.goto(`${address.origin}/runs/${run}/${tab}${address.search}`);
    });
  },
});

/** A worker that saves its brief and writes its files, and then does what `extras` says for it. */
export function worker(extras: Record<string, string> = {}): string {
  const cases = Object.entries(extras).map(([node, command]) => `${node}) ${command};;`);
  return `cat > "$SHARED/$WAVEGATE_NODE-$WAVEGATE_ATTEMPT"; ${WRITE_OWNED}
case $WAVEGATE_NODE in ${cases.join(" ")} esac`;
}

export const UNTIL_GO = 'until [ -e "$SHARED/go" ]; do sleep 0.1; done';

export function group(page: Page, name: string | RegExp) {
  return page.getByRole("group", { name, exact: true });
}

/** Lands the run, and returns the files that the user's branch then holds. */
export async function land(page: Page, project: Project, label = "Land on main") {
  await button(page, label).click();
  await expectState(page, "landed");
  expect(project.git("status", "--porcelain")).toBe("");
  return project.git("ls-tree", "-r", "--name-only", "main").split("\n");
}

export async function attempts(project: Project, run: string) {
  const { nodes } = await project.json("status", run);
  return Object.fromEntries(nodes.map(({ id, attempts }) => [id, attempts]));
}

export async function expectHistory(page: Page, ...decisions: string[]) {
  await page.getByRole("link", { name: "Timeline", exact: true }).click();
  await expect(page.getByRole("region", { name: "History" }).getByRole("listitem")).toContainText(
    decisions,
  );
}

/** The tab stops hearing about the run, like one on a laptop that has just woken. */
export async function freeze(page: Page) {
  await page.route("**/events", (route) => route.abort());
}
