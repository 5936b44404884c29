import { readdirSync } from "node:fs";
import path from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { scratch } from "../support/scratch";

const MINUTES = 60_000;

const SOURCES = {
  async "npm pack"(project) {
    await execa("npm", ["pack", "--ignore-scripts", "--pack-destination", project.shared]);
    return path.join(project.shared, readdirSync(project.shared)[0]);
  },
  // It builds the last commit from nothing, which takes minutes.
  ...(process.env.WAVEGATE_INSTALLS === "all" && {
    "a git URL": async () => `git+file://${process.cwd()}`,
  }),
};

test.each(Object.keys(SOURCES))(
  "installed from %s, it serves the dashboard and runs a plan",
  { timeout: 15 * MINUTES },
  async (name) => {
    const project = scratch();
    const cwd = path.join(project.root, "tools");
    project.write({ [`${cwd}/package.json`]: "{}" });
    const source = await SOURCES[name](project);
    await execa("npm", ["install", "--prefer-offline", "--no-audit", "--no-fund", source], { cwd });
    project.bin = `${cwd}/node_modules/.bin/wavegate`;

    const plan = project.plan({ a: ["a"], b: { files: ["b"], deps: ["a"] } });
    const { run, state } = await project.finish(await project.start(plan));
    expect(state).toBe("done");
    expect(await project.json("draw", run, "-o", "../run.html")).toMatchObject({ exit: 0 });

    const fetchPage = await project.pages();
    for (const page of ["/", `/runs/${run}`, `/runs/${run}/gate`]) {
      const { status, html } = await fetchPage(page);
      expect([status, html.includes(run)], page).toEqual([200, true]);
    }

    // The default install leaves out Temporal's packages.
    expect(readdirSync(`${cwd}/node_modules`)).not.toContain("@temporalio");
    const { stderr } = await project.cli("remote-worker", "--temporal", "127.0.0.1:1");
    expect(stderr).toMatch(/npm install.*@temporalio\/worker/);
  },
);
