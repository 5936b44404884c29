import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { needs } from "../support/needs";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

const NEEDS_BOTH =
  "grep -q hunter2-secret .env.development && test -e node_modules/dep && test -e generated";
const INSTALL = "mkdir node_modules && touch node_modules/dep";
const SETUP = "cp node_modules/dep generated";

function unreadyProject() {
  const project = scratch({
    ".gitignore": ".env*\nnode_modules\n",
    "package.json": '{"dependencies":{"dep":"1"},"scripts":{"test":"x"}}',
  });
  project.write({ ".env.development": "API_KEY=hunter2-secret\n" });
  return project;
}

test.each(["on", "off"])(
  "declared files and set-up reach workers and checks, uncommitted (sandbox %s)",
  async (sandbox) => {
    const project = unreadyProject();
    const flags = [
      "--copy",
      ".env.*",
      "--setup",
      SETUP,
      "--install",
      INSTALL,
      "--check",
      NEEDS_BOTH,
      "--sandbox",
      sandbox,
    ];
    const status = await project.start(
      project.plan({ a: ["a"] }),
      `${NEEDS_BOTH} && cat .env.development && ${WRITE_OWNED}`,
      ...flags,
    );
    expect(status.state).toBe("done");
    expect(project.git("diff", "--name-only", "main", status.branch)).toBe("a");
    expect((await project.cli("logs", status.run, "a")).stdout).not.toContain("hunter2-secret");
  },
);

test("what is undeclared is heard of before any spend", async () => {
  const project = unreadyProject();
  const plan = project.plan({ a: ["a"] });
  const { stdout } = await project.cli("run", plan, "--command", "true");
  for (const offer of [
    '--copy ".env.development"',
    '--install "npm install',
    '--check "npm run test"',
  ])
    expect(stdout).toContain(offer);

  const worker = `touch "$SHARED/spent"; mkdir node_modules; ${WRITE_OWNED}`;
  const status = await project.start(plan, worker, "--check", "test -e a");
  expect(status).toMatchObject({
    state: "blocked",
    reason: expect.stringContaining("baseline is red"),
  });
  expect(await project.json("resume", status.run)).toMatchObject({ state: "blocked" });
  expect(existsSync(`${project.shared}/spent`)).toBe(false);
  expect(await project.json("resume", status.run, "--waive-baseline")).toMatchObject({
    state: "done",
  });
});

test.each(["on", "off"])(
  "a submodule is there at its pinned commit (sandbox %s)",
  async (sandbox) => {
    const library = scratch({ version: "pinned\n" });
    const project = scratch();
    project.git(
      "-c",
      "protocol.file.allow=always",
      "submodule",
      "--quiet",
      "add",
      library.dir,
      "lib",
    );
    project.git("commit", "--quiet", "--message", "Add the library");
    project.write({ "lib/version": "later\n" });
    project.git(
      "-C",
      "lib",
      "-c",
      "user.name=T",
      "-c",
      "user.email=t@localhost",
      "commit",
      "-qam",
      "Move on",
    );

    const status = await project.start(
      project.plan({ a: ["a"] }),
      "cp lib/version a",
      "--check",
      "grep pinned lib/version",
      "--sandbox",
      sandbox,
    );
    expect(status.state).toBe("done");
    expect(project.git("show", `${status.branch}:a`)).toBe("pinned");
    expect(project.git("diff", "--name-only", "main", status.branch)).toBe("a");
  },
);

test("LFS files are present, and new ones are stored as pointers", async () => {
  needs("git-lfs");
  const project = scratch();
  project.git("lfs", "install", "--local");
  project.commit({
    ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n",
    "old.bin": "large\n",
  });
  const status = await project.start(
    project.plan({ a: ["new.bin"] }),
    "cat old.bin old.bin > new.bin",
    "--sandbox",
    "on",
  );
  expect(project.git("show", `${status.branch}:new.bin`)).toContain("git-lfs");
  await project.json("land", status.run);
  expect(project.read("new.bin")).toBe("large\nlarge\n");
});

test("each worker has a port of its own", async () => {
  const project = scratch();
  const { branch } = await project.start(
    project.plan({ a: ["a"], b: ["b"], c: ["c"] }),
    "echo $WAVEGATE_PORT > $WAVEGATE_NODE",
  );
  expect(
    new Set([..."abc"].map((name) => Number(project.git("show", `${branch}:${name}`)))).size,
  ).toBe(3);
});

test("a write into the user's checkout is blocked by the sandbox, and reported without it", async () => {
  const project = scratch();
  const plan = project.plan({ a: ["a"] });
  const worker = `echo x > ${project.dir}/escaped; ${WRITE_OWNED}`;
  expect((await project.start(plan, worker, "--sandbox", "on")).state).toBe("done");
  expect(existsSync(`${project.dir}/escaped`)).toBe(false);

  const run = await project.propose(plan, worker);
  expect((await project.cli("approve", run)).stdout).toContain(
    "Your checkout changed while workers ran: escaped",
  );
  expect((await project.json("status", run)).checkoutChanges).toEqual(["escaped"]);
});

test("a confined worker can neither read the store nor pass a gate", async () => {
  const project = scratch();
  const waiting = await project.propose(project.plan({ b: ["b"] }, {}, "other.json"));
  const worker = `ls "$WAVEGATE_HOME" > a; node ${project.bin} approve ${waiting}; true`;
  const { branch } = await project.start(project.plan({ a: ["a"] }), worker, "--sandbox", "on");
  expect(project.git("show", `${branch}:a`)).toBe("work");
  expect((await project.json("status", waiting)).state).toBe("awaiting-approval");
});

test("doctor reports git, each worker and the sandbox", async () => {
  const project = scratch();
  project.env.PATH = "/usr/bin:/bin";
  const report = await project.json("doctor");
  expect(report).toMatchObject({ ok: true, git: { ok: true }, sandbox: { works: true } });
  expect(report.workers.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(["claude", "codex"]),
  );
});
