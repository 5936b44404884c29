import { onTestFinished } from "vitest";
import { needsSandbox } from "./needs";
import { Project } from "./project";

/** A test that demands the sandbox is skipped where there is none. */
class TestProject extends Project {
  spawn(args, options) {
    if (args.some((arg, at) => arg === "--sandbox" && args[at + 1] === "on")) needsSandbox();
    return super.spawn(args, options);
  }
}

/** A project that is removed when the current Vitest test ends. */
export function scratch(files, whenFinished = onTestFinished) {
  const project = new TestProject(files);
  whenFinished(() => project.remove());
  return project;
}

export function nodeOf(status, id) {
  return status.nodes.find((node) => node.id === id);
}

/**
 * A plan whose nodes each own the file of their name, and share one wave however few may run at
 * once. A sprint contract would be cut into waves of that width.
 */
export function oneWave(project, tasks) {
  const agents = Object.entries(tasks).map(([id, task]) => ({ id, task, files: [id] }));
  const waves = [{ number: 1, agents }];
  const plan = { title: "Sample", feature_slug: "sample", verdict: "SUITABLE", waves };
  project.write({ "../one-wave.yaml": JSON.stringify(plan) });
  return "../one-wave.yaml";
}
