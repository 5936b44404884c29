import { onTestFinished } from "vitest";
import { Project } from "./project";

/** A project that is removed when the current Vitest test ends. */
export function scratch(files, whenFinished = onTestFinished) {
  const project = new Project(files);
  whenFinished(() => project.remove());
  return project;
}

export function nodeOf(status, id) {
  return status.nodes.find((node) => node.id === id);
}
