import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, realpath, writeFile } from "node:fs/promises";
import path from "node:path";
import { admitPlanPath } from "../control/plans";
import type { PlanAddress } from "../control/review";
import { draftOf, surroundingsOf } from "../draft/draft";
import { readPlanFile } from "../draft/plan-file";
import { describeFinding } from "../draft/proposal";
import { subtasksOf } from "../plan/design/subtasks";
import { isExplained, UserError } from "../plan/user-error";
import { bundlePath } from "../process/bundles";
import { schedule } from "../run/scheduler";
import { findRun } from "../store/runs";
import { DRAWING_ELEMENT, type Drawing } from "../view/drawing";
import { metersOf } from "../view/meters";
import { runDetails } from "../view/run-details";
import { reviewDraft, reviewReading, reviewRun } from "./reviews";
import { storedBriefs } from "./told";

/** Writes the viewer for a plan file or a run as one HTML file that needs no network. */
export async function drawToFile(subject: string, outFile: string, cwd: string): Promise<void> {
  const [file, out] = [path.resolve(cwd, subject), path.resolve(cwd, outFile)];
  const isFile = existsSync(file);
  if (isFile && (await realpath(file)) === (await realpath(out).catch(() => null))) {
    throw new UserError(`Writing to ${outFile} would overwrite the plan. Name another file.`);
  }
  const html = await pageOf(isFile ? await drawPlan(file, cwd) : await drawRun(subject));
  await writeFile(out, html).catch((error: Error) => {
    throw new UserError(`${outFile} cannot be written. ${error.message}`);
  });
}

/** The same file, for a page to offer. */
export async function offlineFile(
  subject: PlanAddress | { run: string },
): Promise<{ name: string; html: string }> {
  if ("run" in subject) {
    return { name: `${subject.run}.html`, html: await pageOf(await drawRun(subject.run)) };
  }
  const file = await admitPlanPath(subject.repoDir, subject.file);
  const html = await pageOf(await drawPlan(file, subject.repoDir));
  return { name: `${path.parse(file).name}.html`, html };
}

/** In a repository, the plan's draft; anywhere else, the plan by itself. */
export async function drawPlan(file: string, cwd: string): Promise<Drawing> {
  const here = await surroundingsOf(cwd).catch((error: unknown) => {
    if (isExplained(error)) return null;
    throw error;
  });
  const draft = here && (await draftOf(here, file));
  const { reading } = draft ?? readPlanFile(file);
  if (!reading.plan) {
    const problems = reading.findings.map(describeFinding).join(" ");
    throw new UserError(`${file} holds nothing to draw. ${problems}`, reading.findings);
  }
  const review = draft
    ? await reviewDraft(here.repo.dir, draft, false)
    : await reviewReading(path.basename(file), reading);
  // An obstacle is this machine's, and names its folders.
  return { review: { ...review, obstacle: null }, run: null };
}

async function drawRun(id: string): Promise<Drawing> {
  const run = await findRun(id);
  if (!run)
    throw new UserError(
      `${id} is neither a plan file nor a run. "wavegate status" lists the runs.`,
    );
  const briefs = storedBriefs(id);
  const nodes = run.amendment
    ? []
    : run.proposal.plan.nodes.flatMap((one) => [one, ...subtasksOf(one)]);
  const details = nodes.flatMap((node) => runDetails(run, briefs, node.id) ?? []);
  return {
    review: await reviewRun(run, true),
    run: { id, state: schedule(run).state, meters: metersOf(run), details },
  };
}

async function pageOf(drawing: Drawing): Promise<string> {
  const [script, styles] = await Promise.all([readBundle("viewer.js"), readBundle("viewer.css")]);
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; font-src data:`;
  // Without a "<", nothing in a plan can close the element that holds it.
  const data = JSON.stringify(drawing).replaceAll("<", "\\u003c");
  const title = (drawing.review.plan?.title ?? "Plan")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Wavegate</title>
<style>${styles}</style>
</head>
<body>
<noscript>This drawing needs JavaScript.</noscript>
<script type="application/json" id="${DRAWING_ELEMENT}">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}

function readBundle(name: string): Promise<string> {
  return readFile(bundlePath(name), "utf8").catch(() => {
    throw new UserError('The viewer is not built. Run "npm run build".');
  });
}
