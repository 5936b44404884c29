// An authored step's way from its author, through its verification, to its execution.
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { failed } from "../../attempt/commands";
import { loadSpec } from "../../attempt/journal";
import type { Site } from "../../attempt/site";
import { afresh, type AttemptSpec } from "../../attempt/spec";
import { contractHash, StepFiles } from "../../attempt/step-files";
import { AUTHOR_SCHEMA } from "../../briefs/design";
import { readFileAt } from "../../git/repository";
import {
  draftPath,
  FAULTY_STEP,
  sampleCommand,
  stepsOf,
  syntaxCommand,
  type Step,
} from "../../plan/design/authored-step";
import { STUB_MARKER, stubOf } from "../../plan/design/step-stub";
import type { Outcome } from "../../plan/outcome";
import type { RunEvent } from "../../run/events";
import { nodeRun, type Run } from "../../run/run";
import { stateHome } from "../../store/paths";

/** How an attempt ends that needs no worktree. */
export type Answer = Pick<Outcome, "end" | "result"> & { notes?: string[] };

const REFUSALS = {
  missing: "is missing",
  stub: "is a stub",
  authored: "has not been verified",
  file: "was edited after it was verified",
  contract: "was verified under another contract",
};

function stepFilesOf(run: Run): StepFiles {
  return new StepFiles(run.proposal.repos[0].dir, stateHome());
}

export function inspectSteps(run: Run): RunEvent {
  const steps = stepsOf(run.proposal.plan).map((step) => {
    const { status, byPerson } = stepFilesOf(run).inspect(step);
    return { node: step.node, status, ...(byPerson && { byPerson }) };
  });
  return { type: "steps.inspected", steps };
}

function holding(spec: AttemptSpec, step: Step, bytes: Buffer): AttemptSpec {
  return { ...spec, step: { ...spec.step, path: step.path, base64: bytes.toString("base64") } };
}

/** With no shell, an author has no use for a set-up. */
export function forAuthor(run: Run, step: Step, plain: AttemptSpec): AttemptSpec {
  const draft = draftPath(step, plain.worker.kind);
  const spec: AttemptSpec = {
    ...plain,
    step: { path: step.path, draft },
    owns: plain.owns.map((scope) => ({ ...scope, path: draft })),
    offLimits: [],
    readiness: { ...plain.readiness, install: [], setup: [], copy: [] },
    answer: { schema: AUTHOR_SCHEMA, informative: true },
  };
  const last = nodeRun(run, spec.node).attempts.at(-2)?.outcome;
  const wroteIt = last?.work?.[0]?.changes.some((change) => change.path === draft);
  if (wroteIt && last?.end.kind !== "finished") return spec;

  const { status, bytes } = stepFilesOf(run).inspect(step);
  const written = status === "stub" ? undefined : bytes;
  return holding(afresh(spec), step, written ?? Buffer.from(stubOf(step)));
}

export function forVerification(run: Run, step: Step, spec: AttemptSpec): AttemptSpec | Answer {
  const stepFiles = stepFilesOf(run);
  const { status, bytes, byPerson } = stepFiles.inspect(step);
  if (!bytes || status === "stub") {
    const message = `${step.path} was not written as a plain file without ${STUB_MARKER} in it.`;
    return { end: failed(FAULTY_STEP, message) };
  }
  // Being verified must not make it an author's.
  stepFiles.credit(step.path, byPerson ? "" : bytes);
  const { expectExit } = step.sample;
  return {
    ...holding(spec, step, bytes),
    task: {
      kind: "sample",
      syntax: syntaxCommand(step),
      script: { ...step.script, command: sampleCommand(step), expectExit },
      schema: step.outputSchema,
      contract: contractHash(step),
    },
  };
}

/** The file is read once: the bytes that are hashed here are the bytes that run. */
export function forExecution(run: Run, step: Step, spec: AttemptSpec): AttemptSpec | Answer {
  const { status, bytes, byPerson, changed = "file" } = stepFilesOf(run).inspect(step);
  if (status === "verified" && bytes) return holding(spec, step, bytes);
  const why = REFUSALS[status === "stale" || status === "verified" ? changed : status];
  const message = `${step.path} ${why}, so it was not run. Resume to have it ${byPerson ? "" : "authored and "}verified.`;
  return { end: failed("unverified", message) };
}

/** Brings the steps folder up to date with an attempt that has ended, also after a crash. */
export async function saveStep(run: Run, site: Site, outcome: Outcome): Promise<Outcome> {
  const { step, role, task } = loadSpec(site.recordDir) ?? {};
  if (!step) return outcome;
  const { kind } = outcome.end;
  if (role === "author" && kind === "finished") return adopt(run, site, step, outcome);
  if (task?.kind !== "sample" || kind === "stopped") return outcome;

  const stepFiles = stepFilesOf(run);
  const tried = Buffer.from(step.base64 ?? "", "base64");
  stepFiles.forget(step.path);
  if (kind !== "finished") return outcome;
  if (!stepFiles.read(step.path)?.equals(tried)) {
    return { ...outcome, end: failed(FAULTY_STEP, "The file changed while it was verified.") };
  }
  stepFiles.vouchFor(step.path, tried, task.contract);
  return outcome;
}

/** Copies an author's one file out of its work. Whatever it replaces is kept. */
async function adopt(
  run: Run,
  site: Site,
  { path: file, draft = file }: NonNullable<AttemptSpec["step"]>,
  outcome: Outcome,
): Promise<Outcome> {
  const [work] = outcome.work ?? [];
  const isPlainFile = work?.changes.find((change) => change.path === draft)?.mode.startsWith("100");
  const text = work && isPlainFile && (await readFileAt(run.proposal.repos[0], work.commit, draft));
  if (typeof text !== "string") return outcome;

  const stepFiles = stepFilesOf(run);
  const before = stepFiles.read(file);
  const isAuthored = before && !before.includes(STUB_MARKER);
  if (isAuthored && (before.equals(Buffer.from(text)) || text.includes(STUB_MARKER))) {
    return outcome;
  }
  const kept = path.join(site.recordDir, `replaced-${path.basename(file)}`);
  if (isAuthored) await writeFile(kept, before, { mode: 0o600 });
  stepFiles.credit(file, text);
  stepFiles.write(file, text);
  stepFiles.forget(file);
  const notes = isAuthored ? [`The version that it replaced is kept at ${kept}.`] : [];
  return { ...outcome, notes: [...outcome.notes, ...notes] };
}
