import { chmodSync, existsSync, readdirSync } from "node:fs";
import { execa } from "execa";
import { expect, test, vi } from "vitest";
import { identify, isAlive } from "../../lib/process/identity";
import { readRun } from "../../lib/store/run-log";
import { until, WAVEGATE } from "../support/project";
import { scratch } from "../support/scratch";

/** Waits for good the first time, after saying who it is. */
const HANG = 'test -s "$SHARED/pid" || { echo $$ > "$SHARED/pid"; exec sleep 600; }';

const HANGING = {
  "a hook"(project) {
    project.write({ ".git/hooks/pre-commit": `#!/bin/sh\n${HANG}\n` });
    chmodSync(`${project.dir}/.git/hooks/pre-commit`, 0o755);
    return ["--squash"];
  },
  "a filter, half-way through the files"(project) {
    project.write({ ".git/info/attributes": "z filter=slow\n" });
    project.git("config", "filter.slow.smudge", `${HANG}; cat`);
    return [];
  },
};

test.each(Object.keys(HANGING).flatMap((what) => ["stop", "kill"].map((how) => [what, how])))(
  "a landing that hangs in %s leaves nothing behind after a %s",
  async (what, how) => {
    const project = scratch({ a: "old\n" });
    const { run, base } = await project.start(project.plan({ a: ["a", "d/", "z"] }));
    vi.stubEnv("WAVEGATE_HOME", project.home);
    const flags = HANGING[what](project);
    const landing = project.json("land", run, ...flags);
    const pid = await until(
      () => existsSync(`${project.shared}/pid`) && Number(project.read("../shared/pid")),
    );
    const hanging = identify(pid);

    if (how === "stop")
      expect(await project.json("stop", run)).toMatchObject({ exit: 0, state: "done" });
    else process.kill((await readRun(run)).landing.pid, "SIGKILL");
    expect((await landing).error).toMatch(how === "stop" ? /was stopped/ : /was interrupted/);

    await until(() => !isAlive(hanging));
    expect([project.git("rev-parse", "HEAD"), project.git("status", "--short")]).toEqual([
      base,
      "",
    ]);
    expect(readdirSync(`${project.dir}/.git`).join()).not.toMatch(/wavegate|lock/);
    expect(await project.json("land", run, ...flags)).toMatchObject({ state: "landed" });
  },
);

test("a landing that fills the disk is taken back, and lands once there is room", async ({
  skip,
}) => {
  skip(
    (await execa("unshare", ["-rm", "true"], { reject: false })).failed,
    "needs user namespaces",
  );
  const project = scratch();
  const plan = project.plan({ a: ["README.md", "d/"] });
  const script = `
    cp -a . ../seed && mount -t tmpfs -o size=4m none "$PWD" && cd "$PWD" && cp -a ../seed/. .
    wavegate() { node "${WAVEGATE}" "$@"; }
    worker='echo new > README.md; mkdir d; for i in 1 2 3; do yes $i | head -c 700000 > d/$i; done'
    run=$(wavegate run "${plan}" --command "$worker" --json | node -p 'JSON.parse(fs.readFileSync(0)).run')
    wavegate approve $run > /dev/null
    head -c 2500000 /dev/zero > .git/filler
    wavegate land $run 2>&1; echo "status:[$(git status --short)]"
    rm .git/filler; wavegate land $run`;
  const options = { cwd: project.dir, env: project.env, extendEnv: false };
  const { stdout } = await execa("unshare", ["-rm", "sh", "-c", script], options);
  expect(stdout).toMatch(/Is its disk full\?[^]*status:\[\][^]*: landed/);
});
