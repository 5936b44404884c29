import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa, execaSync } from "execa";

export const WAVEGATE = path.resolve("bin/wavegate.js");

/** A worker that appends its node's name to each file that it owns. */
export const WRITE_OWNED = `node -e '
const fs = require("fs"), path = require("path");
for (const file of JSON.parse(process.env.WAVEGATE_FILES)) {
  const target = file.endsWith("/") ? file + "index" : file.replaceAll("*", "x");
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.appendFileSync(target, process.env.WAVEGATE_NODE + "\\n");
}'`;

/** A scratch repository with its own home and store, and an environment that holds no keys. */
export class Project {
  root = realpathSync(mkdtempSync(path.join(tmpdir(), "wavegate-test-")));
  dir = path.join(this.root, "repo");
  home = path.join(this.root, "state");
  /** Workers can write here while the sandbox is off, which it is unless a test turns it on. */
  shared = path.join(this.root, "shared");
  env = {
    PATH: process.env.PATH,
    HOME: path.join(this.root, "home"),
    WAVEGATE_HOME: this.home,
    WAVEGATE_SANDBOX: "off",
    WAVEGATE_NEXT_DIR: process.env.WAVEGATE_NEXT_DIR,
    WAVEGATE_DEV: process.env.WAVEGATE_DEV,
    GIT_CONFIG_NOSYSTEM: "1",
    SHARED: this.shared,
  };
  bin = WAVEGATE;
  servers = [];

  constructor(files = { "README.md": "# Sample\n" }) {
    for (const folder of [this.dir, this.shared, this.env.HOME]) mkdirSync(folder);
    this.git("init", "--quiet", "--initial-branch=main");
    this.git("config", "user.name", "Test");
    this.git("config", "user.email", "test@localhost");
    if (files) this.commit(files);
  }

  git(...args) {
    return execaSync("git", args, { cwd: this.dir, env: this.env, extendEnv: false }).stdout;
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(path.dirname(path.resolve(this.dir, name)), { recursive: true });
      writeFileSync(path.resolve(this.dir, name), text);
    }
  }

  read(name) {
    return readFileSync(path.resolve(this.dir, name), "utf8");
  }

  commit(files, message = "Add files") {
    this.write(files);
    this.git("add", "--force", "--", ...Object.keys(files));
    this.git("commit", "--quiet", "--message", message);
  }

  /** Writes a sprint contract outside the repository. `tasks` maps names to files or to tasks. */
  plan(tasks, rest = {}, name = "plan.json") {
    const file = path.join(this.root, name);
    const list = Object.entries(tasks).map(([name, task]) => ({
      name,
      ...(Array.isArray(task) ? { files: task } : task),
    }));
    writeFileSync(file, JSON.stringify({ sprint_name: "sample", tasks: list, ...rest }, null, 2));
    return file;
  }

  spawn(args, options = {}) {
    const env = { ...this.env, ...options.env };
    const defaults = { cwd: this.dir, extendEnv: false, reject: false, stdin: "ignore" };
    return execa(process.execPath, [this.bin, ...args], { ...defaults, ...options, env });
  }

  cli(...args) {
    return this.spawn(args);
  }

  /** The JSON that a command prints, with its exit status as `exit`. */
  async json(...args) {
    const { stdout, stderr, exitCode } = await this.cli(...args, "--json");
    if (!stdout) throw new Error(`wavegate ${args[0]} printed no JSON: ${stderr}`);
    return Object.assign(JSON.parse(stdout), { exit: exitCode });
  }

  /** Creates a run that awaits approval, and returns its id. */
  async propose(plan, command = WRITE_OWNED, ...flags) {
    const status = await this.json("run", plan, "--fresh", "--command", command, ...flags);
    if (status.error) throw new Error(status.error);
    return status.run;
  }

  /** Creates a run, approves it, and returns its status at the first stop. */
  async start(plan, command = WRITE_OWNED, ...flags) {
    return this.json("approve", await this.propose(plan, command, ...flags));
  }

  async finish(status) {
    while (status.state === "awaiting-continue") status = await this.json("continue", status.run);
    return status;
  }

  /** Starts `open` or `demo` on a free port, and returns its address, token included. */
  async serve(command = "open", port = 0) {
    const server = this.spawn([command, "--port", String(port), "--no-browser"]);
    this.servers.push(server);
    let printed = "";
    return new Promise((resolve, reject) => {
      server.stdout.on("data", (chunk) => {
        const url = /http:\S+(?=\s)/.exec((printed += chunk))?.[0];
        if (url) resolve(url);
      });
      server.then(({ stderr }) => reject(new Error(`The dashboard ended: ${stderr}`)));
    });
  }

  /** Starts the dashboard, and returns a function that fetches one of its pages, signed in. */
  async pages() {
    const address = new URL(await this.serve());
    const headers = { authorization: `Bearer ${address.searchParams.get("token")}` };
    return async (page) => {
      const response = await fetch(new URL(page, address), { headers });
      return { status: response.status, html: await response.text() };
    };
  }

  async remove() {
    for (const server of this.servers) server.kill("SIGKILL");
    await Promise.all(this.servers);
    const { stdout } = await this.spawn(["status", "--json"], { cwd: this.root });
    const runs = JSON.parse(stdout || "[]");
    for (const { run, state } of Array.isArray(runs) ? runs : []) {
      if (state === "running") await this.spawn(["stop", run], { cwd: this.root });
    }
    rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}

/** Polls until `probe` gives something truthy. The test's own time-out catches a hang. */
export async function until(probe) {
  for (;;) {
    const value = await probe();
    if (value) return value;
    await sleep(50);
  }
}
