import { isMap, isScalar, parseDocument, type Document, type YAMLMap } from "yaml";
import { SCAFFOLD_STEP } from "../plan/gates";
import type { RepoPath } from "../plan/outcome";
import { CURRENT_REPO, type Plan, type PlanNode } from "../plan/plan";
import { withinFence } from "./in-fence";
import { readPlan } from "./read-plan";
import { appendToList, type Item } from "./source/append";
import { hideCompletionMarks, parseSource } from "./source/parse";
import { partOf } from "./source/source";
import { mapsIn, scalarValue } from "./source/yaml";

/**
 * The plan's text with one more file for a node, and every other character as it was. The text
 * comes back unchanged if the node owns the file already, or is not written out in this text.
 */
export function addOwnedFile(text: string, nodeId: string, file: RepoPath): string {
  return addOwnedFiles(text, [{ node: nodeId, file }]);
}

/** The same for several different additions, reading the plan once. */
export function addOwnedFiles(text: string, additions: { node: string; file: RepoPath }[]): string {
  return withinFence(text, (plan) => addAll(plan, additions));
}

function addAll(text: string, additions: { node: string; file: RepoPath }[]): string {
  const { plan } = readPlan(text);
  if (!plan) return text;
  const currentRepo = plan.format === "impl" ? nameInEveryRow(text, plan) : undefined;
  return additions.reduce(
    (result, { node, file }) => addOne(result, plan, currentRepo, node, file),
    text,
  );
}

function addOne(
  text: string,
  plan: Plan,
  currentRepo: string | undefined,
  nodeId: string,
  file: RepoPath,
): string {
  const node = plan.nodes.find(({ id }) => id === nodeId);
  if (!node) return text;
  if (node.owns.some((scope) => scope.repo === file.repo && scope.path === file.path)) return text;

  const named = (key: string) => (map: YAMLMap) => {
    const id = map.get(key, true);
    return isScalar(id) && String(scalarValue(id)).trim() === nodeId;
  };
  switch (plan.format) {
    case "contract":
      return append(
        text,
        (root) => mapsIn(root.get("tasks")).find(named("name")),
        "files",
        file.path,
      );
    case "markdown":
    case "gsd":
    case "task":
    case "task-master":
      return text;
    case "design": {
      const find = (root: YAMLMap): YAMLMap | undefined =>
        mapsIn(root.getIn(["design", "nodes"]) ?? root.get("nodes")).find(named("id"));
      return append(text, find, "writeScope", file.path.replace(/[*?[]/g, "[$&]"));
    }
    case "impl": {
      const find = (root: YAMLMap): YAMLMap | undefined =>
        mapsIn(root.get("waves"))
          .flatMap((wave) => mapsIn(wave.get("agents")))
          .find(named("id"));
      const listed = append(text, find, "files", file.path);
      const repo = file.repo === CURRENT_REPO ? currentRepo : file.repo;
      return append(listed, (root) => root, "file_ownership", ownershipRow(node, file.path, repo));
    }
  }
}

/** A row that differs from the others in naming the current repository would split it in two. */
function nameInEveryRow(text: string, { currentRepoName }: Plan): string | undefined {
  const firstRowNames = partOf(parseSource(text), ["file_ownership", 0, "repo"]).value;
  return firstRowNames ? currentRepoName : undefined;
}

function ownershipRow({ id, wave }: PlanNode, file: string, repo: string | undefined): Item {
  const agent = id === SCAFFOLD_STEP ? "Scaffold" : id;
  return { file, agent, wave: wave ?? 0, ...(repo && { repo }) };
}

function append(
  text: string,
  find: (root: YAMLMap) => YAMLMap | undefined,
  key: string,
  item: Item,
): string {
  const bom = text.startsWith("\uFEFF") ? "\uFEFF" : "";
  const body = text.slice(bom.length);
  const document: Document = parseDocument(hideCompletionMarks(body), { uniqueKeys: false });
  const map = isMap(document.contents) && find(document.contents);
  return map ? bom + appendToList(body, document, map, key, item) : text;
}
