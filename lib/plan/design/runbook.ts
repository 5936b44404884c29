// A design's manual. It is made from the design alone, and no run reads it.
import { bullets, document, fenced, inlineCode, paragraphs, table } from "../../text/markdown";
import type { Command, Plan, PlanNode } from "../plan";
import { agentFiles } from "./agent-file";
import { sampleCommand, stepsOf } from "./authored-step";
import { usesWorker } from "./subtasks";

const LAUNCH = `wavegate validate DESIGN
wavegate run DESIGN --dry-run
wavegate run DESIGN
wavegate approve RUN`;

const RESULTS = [
  ["awaiting-approval", "Nothing has run.", "`wavegate approve RUN` or `wavegate reject RUN`"],
  [
    "awaiting-continue",
    "The run is at a human gate, or a wave is merged and its gates pass.",
    "`wavegate diff RUN`, then `wavegate continue RUN`",
  ],
  [
    "blocked",
    "A node failed: its set-up, its acceptance, its exit status or the shape of its result.",
    "`wavegate logs RUN NODE`, then `wavegate retry RUN NODE --note TEXT`",
  ],
  [
    "blocked",
    "A node changed a file outside its scope.",
    "`wavegate grant RUN NODE PATH` or `wavegate drop RUN NODE PATH`",
  ],
  [
    "blocked",
    "A gate fails on the merged wave. The reason names the node to blame.",
    "`wavegate retry RUN NODE --note TEXT`",
  ],
  [
    "blocked",
    "A gate fails before any work.",
    "`wavegate resume RUN --waive-baseline`, if the design is meant to fix that",
  ],
  [
    "blocked",
    "An authored step failed its verification, or has changed since.",
    "`wavegate resume RUN`, which sends it to an author",
  ],
  [
    "blocked",
    "A crash cut a script short.",
    "Check what it did, then `wavegate retry RUN NODE` or `wavegate drop RUN NODE`",
  ],
  [
    "over-budget",
    "A ceiling was reached.",
    "`wavegate amend RUN` with the flag that the reason names, then `wavegate approve RUN`",
  ],
  ["stopped, interrupted", "Work was ended early, and is saved.", "`wavegate resume RUN`"],
  ["done", "Every node has run or was skipped.", "`wavegate diff RUN`, then `wavegate land RUN`"],
];

export function runbookPath({ name }: Plan): string {
  return `.claude/workflows/${name}.md`;
}

/** `hash` stands for the design, so that a reader can tell whether this is its runbook. */
export function runbookOf(plan: Plan, hash: string): string {
  const nodes = plan.nodes.filter(({ declared }) => declared);
  const steps = stepsOf(plan);
  return document(`Runbook: ${plan.name}`, [
    ["Design", bullets(factsOf(plan, hash))],
    [
      "Files",
      paragraphs(
        "`wavegate install DESIGN` writes these. A run needs none of them beforehand.",
        bullets([
          ...[...agentFiles(plan).keys()].map((file) => `${inlineCode(file)}: an agent`),
          ...steps.map(({ path }) => `${inlineCode(path)}: an authored step, ignored by git`),
          `${inlineCode(runbookPath(plan))}: this runbook`,
        ]),
      ),
    ],
    [
      "Launch and resume",
      paragraphs(
        "DESIGN is the design's file, and RUN is the id that `run` prints.",
        fenced(LAUNCH),
        "`wavegate resume RUN` goes on after a stop or a crash, and so does `wavegate run DESIGN`. Finished nodes and verified steps are not done again. Neither command passes a gate.",
      ),
    ],
    ["Results", table(["State", "Meaning", "Way on"], RESULTS)],
    [
      "Nodes",
      table(
        ["Node", "Kind", "Wave", "Where", "After", "Model", "May write", "Commands"],
        nodes.map((node) => rowOf(node, nodes)),
      ),
    ],
    ["Gates", bullets(plan.checks.map(({ id, command }) => `${id}: ${inlineCode(command)}`))],
    [
      "Authored steps",
      table(
        ["Node", "Language", "File", "Sample", "Sample exits with"],
        steps.map((step) => [
          inlineCode(step.node),
          step.runtime,
          inlineCode(step.path),
          inlineCode(sampleCommand(step)),
          step.sample.expectExit.join(", "),
        ]),
      ),
    ],
    [
      "Drawing",
      paragraphs(
        "`wavegate` shows the design and its runs in the dashboard. For one offline file:",
        fenced(`wavegate draw DESIGN -o ${plan.name}.html`),
      ),
    ],
  ]);
}

function factsOf(plan: Plan, hash: string): string[] {
  const facts: [string, (string | number | null | undefined)[]][] = [
    ["Label", [plan.label]],
    ["Hash", [hash]],
    ["Problem", [plan.problemRef]],
    ["Starts from and lands on", [plan.target]],
    ["Collects its waves on", [plan.branch]],
    ["Off limits", plan.offLimits.map(({ path }) => path)],
    ["Dispatches at most", [plan.budget.maxDispatches]],
  ];
  return facts.flatMap(([label, values]) => {
    const known = values.flatMap((value) => (value ? inlineCode(String(value)) : []));
    return known.length > 0 ? `${label}: ${known.join(", ")}` : [];
  });
}

function rowOf(node: PlanNode, declared: PlanNode[]): string[] {
  const { kind, role, swarm, when, script } = node;
  const deps = node.deps.filter((dep) => declared.some(({ id }) => id === dep));
  const condition = when && `${when.node}.${when.field} = ${JSON.stringify(when.equals)}`;
  const model = usesWorker(node) && [node.model ?? "default", node.effort].filter(Boolean);
  return [
    inlineCode(node.id),
    kind === "agent" ? role + (swarm ? `, best of ${swarm.size}` : "") : kind,
    String(node.wave ?? ""),
    kind === "human-gate" ? "" : node.where,
    deps.map(inlineCode).join(", ") + (condition ? `, if ${inlineCode(condition)}` : ""),
    model ? model.join(", ") : "",
    node.owns.map(({ path }) => inlineCode(path)).join(", "),
    [
      ...labelled("set-up", node.setup),
      ...(script?.builtIn
        ? [`built-in ${script.builtIn}`]
        : labelled("script", script && [script])),
      ...labelled("step", node.steps),
      ...labelled("acceptance", node.acceptance),
    ].join("; "),
  ];
}

function labelled(label: string, commands: Command[] = []): string[] {
  return commands.map(({ command }) => `${label} ${inlineCode(command)}`);
}
