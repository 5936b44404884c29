import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { withToolState } from "../../lib/workers/tool-state";
import { needsSandbox } from "../support/needs";
import { scratch } from "../support/scratch";
import { commandWorker, createBench, type Bench } from "./bench";

describe("in the sandbox a worker", () => {
  let bench: Bench;
  const succeeds = async (command: string): Promise<boolean> =>
    (await bench.run(commandWorker(command))).end.kind === "finished";

  beforeEach(() => {
    needsSandbox();
    bench = createBench();
    const cache = path.join(bench.home, "cache");
    for (const folder of [cache, path.join(bench.store, "other-slot")]) mkdirSync(folder);
    for (const file of ["store/token", "checkout/README", "home/.profile"]) {
      writeFileSync(path.join(bench.root, file), "before\n");
    }
    bench.dispatch.confinement?.writable.push(cache);
    bench.dispatch.env = { ROOT: bench.root };
  });

  test.each([
    ["write its worktree", "touch file"],
    [
      "use git there",
      "touch file && git add file && git -c user.name=a -c user.email=a@b commit -m a",
    ],
    ["make temporary files", "mktemp"],
    ["write a declared cache", 'touch "$ROOT/home/cache/file"'],
    ["read the checkout and the user's files", 'cat "$ROOT/checkout/README" "$ROOT/home/.profile"'],
  ])("can %s", async (_name, command) => {
    expect(await succeeds(command)).toBe(true);
  });

  test.each([
    ["change the checkout", 'echo after > "$ROOT/checkout/README"'],
    ["change it through a link", 'ln -s "$ROOT/checkout/README" link && echo after > link'],
    ["change it through a hard link", 'ln "$ROOT/checkout/README" link'],
    ["change the user's other files", 'echo after > "$ROOT/home/.profile"'],
    ["read the token", 'cat "$ROOT/store/token"'],
    ["write the store", 'touch "$ROOT/store/file"'],
    ["see another worker's worktree", 'ls "$ROOT/store/other-slot"'],
  ])("cannot %s", async (_name, command) => {
    expect(await succeeds(command)).toBe(false);
    expect(bench.read(path.join(bench.checkout, "README"))).toBe("before\n");
  });

  test("can write its tool's state, but not the settings in it", async () => {
    const folder = path.join(bench.home, ".agent");
    mkdirSync(path.join(folder, "hooks"), { recursive: true });
    bench.dispatch.confinement = withToolState(bench.dispatch.confinement!, {
      folder,
      settings: ["hooks"],
    });

    expect(await succeeds(`touch "${folder}/session"`)).toBe(true);
    expect(await succeeds(`touch "${folder}/hooks/planted"`)).toBe(false);
  });

  test("cannot see or signal a process outside", async () => {
    const outsider = spawn("sleep", ["600"]);
    onTestFinished(() => void outsider.kill());
    expect(await succeeds(`kill -0 ${outsider.pid} || test -e /proc/${outsider.pid}`)).toBe(false);
  });

  test("can reach the network, since its model is there", async () => {
    const server = createServer((_request, response) => response.end());
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    expect(await succeeds(`"${process.execPath}" -e 'fetch("${url}")'`)).toBe(true);
  });
});

test("the user's refs, stash and config are out of reach in the sandbox, and watched without it", async () => {
  const project = scratch();
  project.write({ "README.md": "stashed\n" });
  project.git("stash");
  const plan = project.plan({ a: ["a"] });
  const meddle = ["stash drop", "branch planted", "config planted.key 1"]
    .map((command) => `git -C "${project.dir}" ${command}; `)
    .join("");

  const confined = await project.start(plan, `${meddle} touch a`, "--sandbox", "on");
  expect(confined).toMatchObject({ state: "done", checkoutChanges: [] });
  const loose = await project.start(plan, `${meddle} touch a`, "--sandbox", "off");
  expect(loose.checkoutChanges.sort()).toEqual([".git/config", "refs/heads/planted", "refs/stash"]);
});
