// The parts of the details that only a design's nodes have.
import type { ReactNode } from "react";
import type { SubtaskLine } from "@/lib/view/node-details";
import { describeStep, STEP_MARKS, type StepView } from "@/lib/view/step-view";
import { MarkBadge } from "../ui/badge";
import { Code } from "../ui/code";
import { Fact, Facts } from "../ui/facts";
import { Mono } from "../ui/mono";
import { NodeChip } from "../ui/node-chip";
import { Part } from "./part";

const HASH_SHOWN = 16;

export function AuthoredStep({ step }: { step: StepView }): ReactNode {
  const { status, path, source, verification } = step;
  return (
    <Part title="The step on disk now">
      <p className="text-muted">
        <MarkBadge mark={STEP_MARKS[status]} /> {describeStep(step)}
      </p>
      {source && (
        <Code wrap language={path} className="max-h-80">
          {source}
        </Code>
      )}
      {verification && (
        <Facts>
          <Fact label="File hash">
            <Mono>{verification.sha256.slice(0, HASH_SHOWN)}</Mono>
          </Fact>
          <Fact label="Contract hash">
            <Mono>{verification.contract.slice(0, HASH_SHOWN)}</Mono>
          </Fact>
        </Facts>
      )}
    </Part>
  );
}

interface SubtasksProps {
  title: string;
  subtasks: SubtaskLine[];
  onSelect: (id: string) => void;
}

export function Subtasks({ title, subtasks, onSelect }: SubtasksProps): ReactNode {
  return (
    <Part title={title}>
      <ul className="space-y-2">
        {subtasks.map(({ id, title: name, mark, remark }) => (
          <li key={id} className="space-y-1">
            <p className="flex items-center gap-2">
              <NodeChip onClick={() => onSelect(id)}>{name}</NodeChip>
              <MarkBadge mark={mark} />
            </p>
            {remark && <p className="wrap-anywhere text-muted">{remark}</p>}
          </li>
        ))}
      </ul>
    </Part>
  );
}
