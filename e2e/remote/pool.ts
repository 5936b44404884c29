import { mkdirSync } from "node:fs";
import path from "node:path";
import { until } from "../support/project";
import { NAMESPACE } from "./temporal-server";

/** Returns a function that waits until the process has printed a text, and throws if it never does. */
export function watch(process) {
  let output = "";
  let ended = false;
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("data", (chunk) => (output += chunk));
  }
  process.then(() => (ended = true));
  return (text) =>
    until(() => {
      if (output.includes(text)) return output;
      if (ended) throw new Error(`It ended without printing "${text}":\n${output}`);
    });
}

/** Gives a project a bare `origin`, a task queue of its own, and machines that serve it. */
export class Pool {
  machines = [];

  constructor(project, server) {
    this.project = project;
    this.origin = path.join(project.root, "origin.git");
    this.queue = path.basename(project.root);
    this.flags = [
      ...["--temporal", server.address],
      ...["--temporal-namespace", NAMESPACE, "--temporal-queue", this.queue],
    ];
    project.git("clone", "--quiet", "--bare", "--no-local", project.dir, this.origin);
    project.git("remote", "add", "origin", `file://${this.origin}`);
  }

  /** Starts a remote worker with a clone, a home and a state folder that are its name's alone. */
  async add(name, { slots = 1, flags = [], env = {} } = {}) {
    const root = path.join(this.project.root, name);
    const [dir, home, state] = ["clone", "home", "state"].map((part) => path.join(root, part));
    if (mkdirSync(home, { recursive: true })) {
      this.project.git("clone", "--quiet", `file://${this.origin}`, dir);
    }
    const args = ["remote-worker", ...this.flags, "--name", name, "--slots", String(slots)];
    const process = this.project.spawn([...args, ...flags], {
      cwd: dir,
      env: { HOME: home, WAVEGATE_HOME: state, MACHINE: name, ...env },
    });
    const machine = { name, dir, state, process, printed: watch(process) };
    this.machines.push(machine);
    await machine.printed("is listening");
    return machine;
  }

  /** Whatever `origin` holds besides the branch that it began with. */
  strayRefs() {
    const refs = this.project.git("-C", this.origin, "for-each-ref", "--format=%(refname)");
    return refs.split("\n").filter((ref) => ref !== "refs/heads/main");
  }

  async remove() {
    for (const { process } of this.machines) process.kill("SIGKILL");
    await Promise.all(this.machines.map(({ process }) => process));
    await this.project.remove();
  }
}
