import { wordsOf } from "../../plan/design/authored-step";
import {
  CURRENT_REPO,
  type Command,
  type PlanNode,
  type Scope,
  type Script,
} from "../../plan/plan";
import { soundScopes } from "../graph-rules";
import { stated } from "../reading";
import { entriesOf, present } from "../shape";
import { readWorker } from "../worker";
import { isRecord } from "../source/source";
import type { NodeCheck } from "./node-check";
import type { Step } from "./schema";
import { stepPath } from "./toolchains";

const KINDS = {
  agent: { kind: "agent", role: "builder" },
  referee: { kind: "agent", role: "referee" },
  script: { kind: "script", role: "runner" },
  "merge-gate": { kind: "merge", role: "merger" },
  "human-gate": { kind: "human-gate", role: "person" },
} as const;

export function toCommand({ command = "", runtime }: Step): Command {
  return stated({ command, shell: false, runtime });
}

export function toNode(check: NodeCheck): PlanNode {
  const { node, id, path, findings } = check;
  const { kind, role } = KINDS[node.kind ?? "agent"];
  const { when, referee, swarm = 1 } = node;
  const scopes = entriesOf(node.writeScope).map(([index, glob]): Scope => {
    const line = findings.lineOf([...path, "writeScope", index]);
    return { repo: CURRENT_REPO, path: glob, syntax: "design", line };
  });
  const common = {
    id,
    declared: true,
    role: node.role ?? role,
    wave: kind === "agent" || kind === "merge" ? (node.wave ?? null) : null,
    deps: present(node.depends_on),
    task: node.goal ?? "",
    owns: soundScopes(id, scopes, findings),
    where: node.where ?? "primary",
    line: findings.lineOf(path),
    when: when && { node: when.node ?? "", field: when.field ?? "", equals: when.equals ?? null },
  } satisfies Partial<PlanNode>;
  if (kind === "human-gate") return stated<PlanNode>({ ...common, kind, gate: "continue" });

  const work = {
    ...common,
    model: node.model,
    effort: node.effort,
    agentType: node.agentType,
    tools: node.tools && present(node.tools),
    skills: node.skills && present(node.skills),
    inputs: node.inputs && present(node.inputs),
    outputSchema: isRecord(node.output_schema) ? node.output_schema : undefined,
    setup: node.setup && present(node.setup).map(toCommand),
    acceptance: node.acceptance && present(node.acceptance).map(toCommand),
    steps: node.steps && present(node.steps).map(toCommand),
    skip: node.skip?.trim() || undefined,
  };
  const script = toScript(check);
  if (kind === "script") return stated<PlanNode>({ ...work, kind, script });
  if (kind === "merge") return stated<PlanNode>({ ...work, kind, script });
  const judged = {
    size: swarm,
    refereeModel: referee?.model,
    refereeType: referee?.agentType ?? "",
  };
  const worker = readWorker(node.worker, id, path, findings);
  return stated<PlanNode>({ ...work, kind, worker, swarm: swarm > 1 ? stated(judged) : undefined });
}

function toScript({ design, node, id, written }: NodeCheck): Script | undefined {
  if (!node.script) return undefined;
  const { author, command = "", runtime } = node.script;
  const contract = {
    ...Object.fromEntries(
      ["author", "command", "expectExit", "parse", "runtime"].map((key) => [
        key,
        written("script", key) ?? null,
      ]),
    ),
    output_schema: written("output_schema") ?? null,
  };
  return stated<Script>({
    ...toCommand(node.script),
    expectExit: present(node.script.expectExit),
    parse: node.script.parse ?? "json",
    builtIn: node.kind === "merge-gate" && node.wave ? "merge" : helperCall(command),
    author:
      author &&
      stated({
        path: stepPath(design.name, id, runtime),
        model: author.model,
        purpose: author.purpose ?? "",
        sample: {
          args: present(author.sample?.args),
          expectExit: present(author.sample?.expectExit),
        },
        retries: node.retries ?? 0,
        contract,
      }),
  });
}

/** The original tool generates a Python helper for these two; Wavegate answers them itself. */
export function helperCall(command: string): Script["builtIn"] {
  const words = wordsOf(command);
  const helper = words.findIndex((word) =>
    /(^|\/)\.claude\/workflows\/[^/]+_state\.py$/.test(word),
  );
  const action = helper < 0 ? undefined : words[helper + 1];
  return action === "preflight" || action === "merge" ? action : undefined;
}
