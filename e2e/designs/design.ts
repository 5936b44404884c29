// The parts from which the tests put small designs together.
import { writeFileSync } from "node:fs";
import path from "node:path";

const HELPER = "python3 .claude/workflows/sample_state.py";
export const STEPS = ".claude/workflows/sample.steps";

export const strict = (types = {}) => ({
  type: "object",
  additionalProperties: false,
  required: Object.keys(types),
  properties: Object.fromEntries(Object.entries(types).map(([key, type]) => [key, { type }])),
});

export const sh = (script) => ({ runtime: "shell", command: `sh -c '${script}'` });

const base = (id, depends_on) => ({ id, goal: `Do ${id}.`, depends_on });

export const humanGate = (id, deps, rest = {}) => ({
  ...base(id, deps),
  kind: "human-gate",
  ...rest,
});

export const script = (id, deps, command, rest = {}) => ({
  ...base(id, deps),
  kind: "script",
  where: "primary",
  writeScope: [],
  script: { expectExit: [0], ...command },
  output_schema: strict(),
  ...rest,
});

export const agent = (id, deps, role, rest = {}) => ({
  ...base(id, deps),
  kind: "agent",
  role,
  agentType: `sample-${role}`,
  where: "primary",
  writeScope: [],
  output_schema: strict(),
  ...rest,
});

/** Owns `out/<id>`. */
export const writer = (id, deps, role, rest = {}) =>
  agent(id, deps, role, {
    where: "worktree",
    writeScope: [`out/${id}`],
    output_schema: strict({ branch: "string", baseSha: "string" }),
    ...rest,
  });

export const row = (id, rest = {}) => writer(id, ["preflight"], "builder", { wave: 1, ...rest });

export const step = (id, runtime, command, rest = {}, author = {}) =>
  script(
    id,
    ["merge"],
    {
      runtime,
      command: `${command} real`,
      author: {
        purpose: "Print the argument.",
        sample: { args: ["sample"], expectExit: [0] },
        ...author,
      },
    },
    { output_schema: strict({ word: "string" }), ...rest },
  );

export const shellStep = (id, rest, author) =>
  step(id, "shell", `bash ${STEPS}/${id}.sh`, rest, author);

/** A preflight, the rows as wave 1, and their merge-gate, which is named `merge`. */
export function wave(...rows) {
  const flags = ["wave", "stage", "final", "branches", "discard"].map((f) => `--${f} {${f}}`);
  const merged = { green: "boolean", integrationSha: "string", targetMoved: "boolean" };
  return [
    script(
      "preflight",
      [],
      { runtime: "python", command: `${HELPER} preflight` },
      { output_schema: strict({ linkedWorktree: "boolean", dirty: "boolean", head: "string" }) },
    ),
    ...rows,
    script(
      "merge",
      rows.map(({ id }) => id),
      { runtime: "python", command: `${HELPER} merge ${flags.join(" ")}` },
      {
        kind: "merge-gate",
        wave: 1,
        output_schema: strict({ ...merged, findings: "array", kept: "array" }),
      },
    ),
  ];
}

/** Writes a design outside the project's repository, and returns its path. */
export function design(project, nodes, rest = {}, name = "design.json") {
  const inWaves = nodes.some((node) => node.wave) && {
    integration: { branch: "integration/sample", target: "main", preflight: "preflight" },
    gates: [{ id: "readme", ...sh("test -e README.md") }],
  };
  const header = { schemaVersion: "design/1", name: "sample", runId: "one", offLimits: [] };
  const file = path.join(project.root, name);
  const content = { ...header, problemRef: "README.md", ...inWaves, nodes, ...rest };
  writeFileSync(file, JSON.stringify(content, null, 2));
  return file;
}

/**
 * A command worker. `cases` maps shell patterns of `role:node` to what is done for them. Any other
 * node writes its own name to its file. Each start and brief is kept in the shared folder.
 */
export function worker(cases = {}) {
  const branches = Object.entries(cases).map(([pattern, action]) => `${pattern}) ${action} ;;`);
  return `me="$WAVEGATE_ROLE:$WAVEGATE_NODE"; file=$(echo "$WAVEGATE_FILES" | cut -d'"' -f2)
    echo "$me" >> "$SHARED/starts"; cat > "$SHARED/brief-$me"; mkdir -p out
    answer() { echo "$1" > "$WAVEGATE_RESULT"; }
    case "$me" in ${branches.join("\n")}
      *) echo "$WAVEGATE_NODE" > "$file" ;;
    esac`;
}

export const shared = (project, name) => project.read(`../shared/${name}`);
export const lines = (project, name) => shared(project, name).trim().split(/\r?\n/);
