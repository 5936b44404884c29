// Writes a draft in its format, and has Wavegate's own reader make the proposal from that.
import assert from "node:assert/strict";
import { readPlan } from "../../lib/formats/read-plan";
import { frozenPolicies } from "../../lib/settings/policies";
import { agent, humanGate, row, shellStep, strict, wave, writer } from "../designs/design";
import { asksFirst, splitsFirstWave } from "./drafts";

function contract({ waves, checks }) {
  const tasks = waves.flatMap((rows, index) =>
    rows.map(({ id, task, file }) => {
      const deps = index > 0 ? [waves[index - 1][0].id] : [];
      return { name: id, task, files: [file], deps };
    }),
  );
  return { sprint_name: "model", tasks, checks: checks.map(({ command }) => command) };
}

function impl({ waves, checks, scaffold, wires, connectors, library, signature }) {
  const named = (repo) => (repo === "." ? undefined : repo);
  const owned = waves.flatMap((rows, index) =>
    rows.map(({ id, file, repo }) => ({ file, agent: id, wave: index + 1, repo: named(repo) })),
  );
  // The rows tell the reader which repositories there are, so each needs one.
  for (const repo of library ? [undefined, "library"] : []) {
    owned.push({ file: "notes", agent: waves[0][0].id, wave: 1, repo });
  }
  const gates = checks.map(({ id, repo, ...rest }) => ({ type: id, repo: named(repo), ...rest }));
  return {
    ...{ title: "Model", feature_slug: "model", verdict: "SUITABLE" },
    scaffolds: scaffold ? [{ file_path: "types", contents: "type User" }] : [],
    interface_contracts: scaffold ? [{ name: "f", location: "f.ts", definition: signature }] : [],
    file_ownership: owned,
    waves: waves.map((rows, index) => ({
      number: index + 1,
      agents: rows.map(({ id, task }) => ({ id, task })),
    })),
    quality_gates: { gates },
    wiring: wires.map((wire) => ({ ...wire, defined_in: "types", must_be_called_from: "main" })),
    integration_connectors: connectors ? [{ file: "main", reason: "Starts things." }] : [],
  };
}

function design(draft) {
  const run = (command) => ({ runtime: "shell", command: `sh ${command}` });
  const [preflight, mergeGate] = wave();
  const ifYes = { when: { node: "first", field: "answer", equals: "yes" } };
  const nodes = asksFirst(draft)
    ? [
        humanGate("first", []),
        humanGate("sure", ["first"], ifYes),
        { ...preflight, depends_on: ["sure"] },
      ]
    : [preflight];
  let last = preflight.id;
  for (const [index, rows] of draft.waves.entries()) {
    const isSplit = index === 0 && splitsFirstWave(draft);
    if (isSplit) nodes.push(humanGate("look", [rows[0].id]));
    for (const [at, { id, task, file, acceptance, swarm }] of rows.entries()) {
      const depends_on = isSplit && at > 0 ? [last, "look"] : [last];
      nodes.push(
        row(id, {
          ...{ goal: task, wave: index + 1, depends_on, writeScope: [`out/${file}`] },
          ...(asksFirst(draft) && { inputs: ["first"] }),
          ...(acceptance && { acceptance: [run(acceptance)] }),
          ...(swarm && { swarm: 2, referee: { agentType: "sample-referee" } }),
        }),
      );
    }
    last = `merge-${index + 1}`;
    nodes.push({ ...mergeGate, id: last, wave: index + 1, depends_on: rows.map(({ id }) => id) });
  }
  for (let step = 1; step <= draft.steps; step++) {
    nodes.push(shellStep(`step-${step}`, { depends_on: [last] }));
    last = `step-${step}`;
  }
  if (draft.review) {
    const when = (equals) => ({ when: { node: "review", field: "blocking", equals } });
    nodes.push(
      agent("review", [last], "reviewer", { output_schema: strict({ blocking: "boolean" }) }),
      humanGate("ask", ["review"], when(draft.review.gateIf)),
      writer("fix", ["review", "ask"], "fixer", when(draft.review.fixIf)),
    );
  }
  return {
    ...{ schemaVersion: "design/1", name: "sample", runId: "one", offLimits: [], nodes },
    problemRef: "README.md",
    integration: { branch: "integration/sample", target: "main", preflight: preflight.id },
    gates: draft.checks.map(({ id, command }) => ({ id, ...run(command) })),
  };
}

const WRITERS = { contract, impl, design };
const plans = new Map();

function planOf(draft) {
  const text = JSON.stringify(WRITERS[draft.format](draft));
  if (!plans.has(text)) {
    const { plan, findings } = readPlan(text);
    const errors = findings.filter(({ severity }) => severity === "error");
    assert.deepEqual(errors, [], `The generator wrote an invalid plan: ${text}`);
    plans.set(text, plan);
  }
  return plans.get(text);
}

/** The draft travels as the proposal's source, so that the log alone tells what was approved. */
export function proposalOf(draft, hash) {
  const repo = (name) => ({
    ...{ name, label: name, dir: `/${name}`, gitDir: `/${name}/.git` },
    ...{ base: `base of ${name}`, baseSubject: "", baseBranch: "main", branch: "result" },
  });
  return {
    hash,
    plan: planOf(draft),
    budget: draft.budget,
    settings: {
      worker: { kind: "command" },
      setup: draft.setup,
      copy: [],
      sandbox: { level: "off", caches: [] },
      stallMinutes: 1,
      ...frozenPolicies(draft.policies),
    },
    repos: (draft.library ? [".", "library"] : ["."]).map(repo),
    source: { file: "/plan", text: JSON.stringify(draft) },
    config: {},
    flags: {},
    warnings: [],
    freezesContracts: true,
  };
}

export const draftOf = (proposal) => JSON.parse(proposal.source.text);
