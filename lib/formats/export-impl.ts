import type { Plan } from "../plan/plan";
import type { ImplRecord } from "../plan/report";
import { agentsByWave } from "../plan/waves";
import { applyChange, valueOf } from "./edit/apply-change";
import { changedValue, type Change } from "./edit/change";
import { entriesIn } from "./edit/entries";
import { printDocument } from "./edit/print";
import { reconcile } from "./edit/reconcile";
import { COMPLETION_MARK } from "./source/parse";
import { isRecord, type Path } from "./source/source";

const ORIGINS: Partial<Record<Plan["format"], string>> = {
  contract: "a sprint contract",
  task: "a single task",
};

/** The document with this run's record in place of any earlier one. */
export function withRecord(written: string, record: ImplRecord): string {
  // The mark would make any document read as complete.
  const text = written.replace(COMPLETION_MARK, "");
  const value = valueOf(text);
  const root = { at: [], value: isRecord(value) ? value : {} };
  const put = (path: Path, value: unknown): Change =>
    value === undefined ? { op: "remove", path } : { op: "set", path, value };

  const changes = [
    put(["state"], record.state),
    put(["completion_date"], record.completedOn),
    ...entriesIn(root, "scaffolds").flatMap(({ at, value: { status } }) => [
      put([...at, "status"], record.scaffoldCommit ? "committed" : status && "pending"),
      put([...at, "commit"], record.scaffoldCommit),
    ]),
    ...entriesIn(root, "waves")
      .flatMap((wave) => entriesIn(wave, "agents"))
      .map(({ at }) => put([...at, "completion_report"], undefined)),
  ];
  // As a whole, so that no comment on an earlier report is left beside one of this run's.
  return applyChange(
    reconcile(text, changes.reduce(changedValue, value)),
    put(["completion_reports"], record.reports),
  );
}

/** An IMPL document with the waves, ownership and checks that a contract or a list was planned into. */
export function equivalentImpl(plan: Plan): string {
  const waves = [...agentsByWave(plan.nodes)];
  const agents = waves.flatMap(([, members]) => members);
  const ids = new Set(agents.map(({ id }) => id));
  const unlessEmpty = <Item>(items: Item[]): Item[] | undefined =>
    items.length > 0 ? items : undefined;
  const gates = unlessEmpty(
    plan.checks.map(({ id, command, required }) => ({ type: id, command, required })),
  );
  const items = unlessEmpty(plan.dossier.acceptance.map((description) => ({ description })));

  return printDocument({
    title: plan.title,
    feature_slug: plan.name,
    verdict: "SUITABLE",
    suitability_assessment: `Written from ${ORIGINS[plan.format] ?? "a task list"}. No scout has assessed it.`,
    file_ownership: agents.flatMap(({ id, wave, owns }) =>
      owns.map(({ path }) => ({ file: path, agent: id, wave })),
    ),
    waves: waves.map(([number, members]) => ({
      number,
      agents: members.map(({ id, task, owns, deps, worker, model }) => ({
        id,
        task,
        files: owns.map(({ path }) => path),
        dependencies: unlessEmpty(deps.filter((dep) => ids.has(dep))),
        worker,
        model,
      })),
    })),
    quality_gates: gates && { gates },
    post_merge_checklist: items && { groups: [{ title: "Acceptance", items }] },
  });
}
