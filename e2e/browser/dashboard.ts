import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { Project, WRITE_OWNED } from "../support/project";

interface Dashboard {
  /** Opens a page of the project's dashboard, which starts on first use. */
  open(path?: string): Promise<void>;
  /** Saves a plan in the repository, and opens its review. */
  review(plan: object, file?: string): Promise<void>;
}

export const test = base.extend<{ project: Project; dashboard: Dashboard }>({
  page: async ({ page }, use) => {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => {
      problems.push(`A dialog opened: ${dialog.message()}`);
      void dialog.dismiss();
    });
    page.on("request", (request) => {
      if (!/^(file:|http:\/\/127\.0\.0\.1:)/.test(request.url())) problems.push(request.url());
    });
    await use(page);
    expect(problems).toEqual([]);
  },
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it.
  project: async ({}, use) => {
    const project = new Project({
      "README.md": "# Sample\n",
      "wavegate.config.json": JSON.stringify({ command: WRITE_OWNED }),
    });
    await use(project);
    await project.remove();
  },
  dashboard: async ({ page, project }, use) => {
    let address: URL | undefined;
    const open = async (path = "/") => {
      address ??= new URL(await project.serve());
      const url = new URL(path, address);
      url.searchParams.set("token", address.searchParams.get("token"));
      await page.goto(url.href);
    };
    const review = (plan: object, file = "plan.json") => {
      project.write({ [file]: JSON.stringify(plan, null, 2) });
      return open(`/plan?${new URLSearchParams({ repo: project.dir, file })}`);
    };
    await use({ open, review });
  },
});

export const LOGIN = {
  sprint_name: "login",
  tasks: [
    { name: "api", task: "Add the login route.", files: ["api/routes.py"] },
    { name: "model", task: "Store password hashes.", files: ["api/models.py"] },
    { name: "audit", task: "Log each attempt.", files: ["api/routes.py"] },
    { name: "ui", task: "Build the form.", files: ["web/login.tsx"], deps: ["api"] },
    { name: "guide", task: "Explain it.", files: ["docs/login.md"], deps: ["ui"] },
  ],
};

/** Two agents of one wave own the same file. */
export const OVERLAPPING = {
  title: "Search",
  feature_slug: "search",
  verdict: "SUITABLE",
  file_ownership: [
    { file: "src/index.ts", agent: "A", wave: 1 },
    { file: "src/index.ts", agent: "B", wave: 1 },
  ],
  waves: [
    {
      number: 1,
      agents: ["A", "B"].map((id) => ({ id, task: "Index it.", files: ["src/index.ts"] })),
    },
  ],
};

export function node(page: Page, id: string): Locator {
  return page.locator(`[data-node="${id}"]`);
}

export function button(page: Page, name: string): Locator {
  return page.getByRole("button", { name, exact: true });
}

export async function expectState(page: Page, state: string): Promise<void> {
  await expect(page.locator("[data-run-state]").first()).toHaveAttribute("data-run-state", state);
}

export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    // Without motion, no colour is measured halfway through a transition.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    const { violations } = await (
      colorScheme === "dark" ? axe.withRules("color-contrast") : axe
    ).analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual(
      [],
    );
  }
}

/** Collects the title of each notification in `window.notified`. */
export async function recordNotifications(page: Page) {
  await page.addInitScript(() => {
    window.notified = [];
    window.Notification = class {
      static permission = "granted";
      constructor(title) {
        window.notified.push(title);
      }
    };
  });
}
