// A draft is what a simulated person means by a plan, in no format. `documents.ts` writes it down
// for Wavegate to read. The oracle reads the draft itself, so it need not trust that reading.
import { randomPolicies } from "./policies";

export const FILES = [..."abcdefgh"];
export const FORMATS = ["contract", "impl", "design"];

function randomWave(random, draft, number) {
  const first = random.below(FILES.length);
  return Array.from({ length: 1 + random.below(3) }, (_, index) => {
    const id = `${"ABCDEFGH"[number - 1]}${index + 2}`;
    const row = { id, task: "Work.", file: FILES[(first + index) % FILES.length], repo: "." };
    if (draft.library && random.chance(0.4)) row.repo = "library";
    if (draft.format !== "design") return row;
    const swarm = random.chance(0.2);
    return { ...row, swarm, acceptance: swarm || random.chance(0.6) ? `accept ${id}` : null };
  });
}

function randomCheck(random, draft, id) {
  const isImpl = draft.format === "impl";
  return {
    id,
    command: `${id} all`,
    repo: draft.library && random.chance(0.4) ? "library" : ".",
    required: !isImpl || random.chance(0.85),
    fix: isImpl && id === "format",
  };
}

export function randomDraft(random, format) {
  const only = (wanted, odds) => format === wanted && random.chance(odds);
  const draft = {
    format,
    library: only("impl", 0.5),
    scaffold: only("impl", 0.5),
    /** A plan with a scaffold also has this contract. */
    signature: "function f()",
    /** An integration agent may close the wires. */
    connectors: only("impl", 0.4),
    /** A human gate follows the first row of the first wave. */
    gateInWave: only("design", 0.5),
    /** A reviewer follows the waves, and its answer decides on a gate and on a fixer. */
    review: only("design", 0.6) && { gateIf: random.chance(0.5), fixIf: random.chance(0.5) },
    /** How many scripts an agent has to write. */
    steps: only("design", 0.3) ? 1 + random.below(2) : 0,
    setup: [],
    budget: {
      maxWorkers: 1 + random.below(3),
      maxCalls: 2 + random.below(8),
      maxMinutes: 10,
      maxWaves: 9,
      maxUsd: random.chance(0.4) ? 2 + random.below(8) : null,
      maxTokens: null,
      maxDispatches: random.chance(0.3) ? 3 + random.below(8) : null,
    },
  };
  const waves = 1 + random.below(format === "design" ? 2 : 3);
  draft.waves = Array.from({ length: waves }, (_, index) => randomWave(random, draft, index + 1));
  // A design must declare a check; the others may have none.
  const ids = ["build", "test", "format"].filter(
    (id) => random.chance(0.6) || (id === "test" && format === "design"),
  );
  draft.checks = ids.map((id) => randomCheck(random, draft, id));
  draft.wires = only("impl", 0.5) ? [{ symbol: "serve", wave: 1 + random.below(waves) }] : [];
  draft.policies = randomPolicies(random);
  return draft;
}

export function raiseCeilings({ budget }) {
  budget.maxCalls += 5;
  budget.maxUsd &&= budget.maxUsd + 3;
  budget.maxDispatches &&= budget.maxDispatches + 3;
}

/** What an amendment can do. Each changes a copy of the draft. */
export const EDITS = {
  "raise the ceilings": raiseCeilings,
  "reword a task"(draft, random) {
    random.pick(draft.waves.flat()).task += "!";
  },
  "add a check"(draft, random) {
    const id = ["lint", "build", "test"].find((one) => !draft.checks.some((c) => c.id === one));
    if (id) draft.checks.push(randomCheck(random, draft, id));
  },
  "change a check"(draft, random) {
    const check = random.pick(draft.checks);
    if (check) check.command = `${check.id} ${random.pick(["all", "fast", "slow"])}`;
  },
  "remove a check"(draft) {
    if (draft.checks.length > 1) draft.checks.pop();
  },
  "require a check, or stop requiring it"(draft, random) {
    const check = draft.format === "impl" && random.pick(draft.checks);
    if (check) check.required = !check.required;
  },
  "change the set-up"(draft) {
    draft.setup = draft.setup.length > 0 ? [] : ["prepare"];
  },
  "change the policies"(draft, random) {
    draft.policies = randomPolicies(random);
  },
  "change an acceptance"(draft, random) {
    const row = random.pick(draft.waves.flat());
    if (draft.format === "design") row.acceptance = `${row.acceptance ?? "accept"} more`;
  },
  "accept another signature"(draft) {
    draft.signature = draft.signature.replace("(", "(a,");
  },
  "add a wire"(draft, random) {
    const wave = 1 + random.below(draft.waves.length);
    if (draft.format === "impl") draft.wires.push({ symbol: `use${draft.wires.length}`, wave });
  },
  "add a wave"(draft, random) {
    if (draft.waves.length < 4) draft.waves.push(randomWave(random, draft, draft.waves.length + 1));
  },
  "remove the last wave"(draft) {
    if (draft.waves.length > 1) draft.waves.pop();
    for (const wire of draft.wires) wire.wave = Math.min(wire.wave, draft.waves.length);
  },
};

/** Whether the first wave really is cut in two by a gate. */
export const splitsFirstWave = ({ gateInWave, waves }) => gateInWave && waves[0].length > 1;

/** A gate before all work asks a question, and a second follows if the answer is yes. */
export const asksFirst = ({ format, budget }) => format === "design" && budget.maxWorkers !== 2;
