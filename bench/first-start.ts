import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { Project } from "../e2e/support/project";
import { duration, ratio, timed, type Figure } from "./measure";

const FIRST_RELEASE = "b589a50";

/** From `npm start` in a fresh clone of `commit`, until the demo's page has been served. */
async function firstStart(commit: string): Promise<{ ms: number; mb: number }> {
  const project = new Project(null);
  const cwd = `${project.root}/clone`;
  await execa`git clone --quiet --no-checkout . ${cwd}`;
  await execa({ cwd })`git checkout --quiet ${commit}`;
  // The user's own npm settings and cache, with a store of its own.
  const env = { WAVEGATE_HOME: project.home };
  const args = ["start", "--", "--port", "0", "--no-browser"];
  const server = execa("npm", args, { cwd, env, detached: true, reject: false, buffer: false });
  const { ms } = await timed(async () => {
    for await (const line of createInterface(server.stdout)) {
      const url = /http:\S+token=\S+/.exec(line)?.[0];
      if (!url) continue;
      const address = new URL(url);
      const headers = { authorization: `Bearer ${address.searchParams.get("token")}` };
      const page = await fetch(address.origin + address.pathname, { headers });
      return assert.match(await page.text(), /Approve/);
    }
    assert.fail(`npm start ended without an address, at ${commit}.`);
  });
  process.kill(-server.pid!, "SIGKILL");
  const { stdout } = await execa({ cwd })`du -sm node_modules`;
  await project.remove();
  return { ms, mb: parseInt(stdout) };
}

export async function benchFirstStart(): Promise<Figure[]> {
  const head = (await execa`git rev-parse HEAD`).stdout;
  const [before, now] = [await firstStart(FIRST_RELEASE), await firstStart(head)];
  return [
    {
      name: "fresh clone to the demo's page",
      value: `${duration(now.ms)}, against ${duration(before.ms)} at ${FIRST_RELEASE} (${ratio(now.ms, before.ms)})`,
      met: now.ms <= before.ms / 2,
    },
    { name: "installed", value: `${now.mb} MB, against ${before.mb} MB` },
  ];
}
