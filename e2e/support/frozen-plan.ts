// A plan whose workers write whatever the test has laid out for each of their attempts.
import type { Project } from "./project";

export const STUB = "export function load(id: string): Item {\n  throw new Error();\n}\n";
export const FILLED = "export function load(key: string): Item {\n  return items[key];\n}\n";
export const CHANGED = FILLED.replace("key: string", "key: string, fresh: boolean");

export const COPY = `cat > "$SHARED/brief-$WAVEGATE_NODE"
cp -R "$SHARED/$WAVEGATE_NODE-$WAVEGATE_ATTEMPT/." . 2>/dev/null || true`;

/** `attempts` maps such as `A-1` to the files that it writes. */
export function lay(project: Project, attempts: Record<string, Record<string, string>>): void {
  for (const [attempt, files] of Object.entries(attempts))
    for (const [path, text] of Object.entries(files))
      project.write({ [`../shared/${attempt}/${path}`]: text });
}

export function frozenPlan(project: Project): string {
  const agent = (id, ...files) => ({ id, task: "Work.", files });
  const contract = (name, location, definition) => ({ name, location, definition });
  const plan = {
    ...{ title: "Item store", feature_slug: "store", verdict: "SUITABLE", test_command: "true" },
    scaffolds: [{ file_path: "store.ts", contents: STUB }],
    interface_contracts: [
      contract("show", "view.ts", "export function show(id: string): string"),
      contract("GET /items", "view.ts", "Answers with a list of items."),
      contract("main", "main.ts", "export function main(): void"),
    ],
    waves: [
      {
        number: 1,
        agents: [agent("A", "store.ts"), agent("B", "view.ts", "p/b.go"), agent("C", "p/c.go")],
      },
      { number: 2, agents: [agent("D", "main.ts")] },
    ],
  };
  project.write({ "../plan.yaml": JSON.stringify(plan) });
  lay(project, {
    "@scaffold-1": { "store.ts": STUB },
    "A-1": { "store.ts": CHANGED },
    "B-1": { "view.ts": "export const show = (id: string): string => load(id).name;\n" },
    "C-1": { "p/c.go": "package p\n\n// Nothing to do with load.\nfunc helper() {}\n" },
  });
  return "../plan.yaml";
}
