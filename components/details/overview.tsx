import type { ReactNode } from "react";
import type { NodeDetails, NodeRef } from "@/lib/view/node-details";
import { Clamp } from "../ui/clamp";
import { Code } from "../ui/code";
import { Fact, Facts } from "../ui/facts";
import { Markdown } from "../ui/markdown";
import { Mono } from "../ui/mono";
import { NodeChip } from "../ui/node-chip";
import { SEVERITY_TEXT } from "../ui/severity";
import { Subtasks, AuthoredStep } from "./design-parts";
import { Part } from "./part";
import { Results } from "./results";
import { Spend, Work } from "./work";

interface OverviewProps {
  details: NodeDetails;
  onSelect: (id: string) => void;
}

export function Overview({ details, onSelect }: OverviewProps): ReactNode {
  const { what, where, when, how, findings, work, commands = [] } = details;
  const { step, subtasks = [], result, skipped } = details;
  const chips = (nodes: NodeRef[]): ReactNode =>
    nodes.length > 0 && (
      <span className="flex flex-wrap gap-1">
        {nodes.map(({ id, title }, index) => (
          <NodeChip key={index} onClick={() => onSelect(id)}>
            {title}
          </NodeChip>
        ))}
      </span>
    );

  return (
    <div className="space-y-4">
      {work && <Spend work={work} />}

      <Part title="What">
        {what ? (
          <Clamp text={what}>
            <Markdown className="text-muted">{what}</Markdown>
          </Clamp>
        ) : (
          <p className="text-faint">The plan gives no instructions beyond its name.</p>
        )}
      </Part>

      {findings.length > 0 && (
        <Part title="Findings">
          {findings.map(({ code, severity, message, remedy }, index) => (
            <p
              key={index}
              className={`rounded-lg px-3 py-2 wrap-anywhere ${severity === "error" ? "bg-danger-soft" : "bg-warn-soft"}`}
            >
              <Mono className={`block ${SEVERITY_TEXT[severity]}`}>
                {severity} {code}
              </Mono>
              {message} <span className="text-muted">{remedy}</span>
            </p>
          ))}
        </Part>
      )}

      {result && (
        <Part title="Result">
          <Code wrap language="json" className="max-h-64">
            {result}
          </Code>
        </Part>
      )}
      {step && <AuthoredStep step={step} />}
      {subtasks.length > 0 && (
        <Subtasks
          title={details.look === "script" ? "Authoring" : "Candidates"}
          subtasks={subtasks}
          onSelect={onSelect}
        />
      )}

      {where.place && (
        <Part title="Where">
          <Facts>
            <Fact label="Works in">{where.place}</Fact>
            <Fact label="Machine">{work?.attempts.at(-1)?.machine}</Fact>
            <Fact label="Worktree">{work?.worktree && <Mono>{work.worktree}</Mono>}</Fact>
            <Fact label="Owns">
              {where.owns.length === 0 && "No file"}
              {where.owns.map(({ path, action }, index) => (
                <span key={index} className="block">
                  <Mono>{path}</Mono> <span className="text-xs text-faint">{action}</span>
                </span>
              ))}
            </Fact>
          </Facts>
        </Part>
      )}

      <Part title="When">
        <Facts>
          <Fact label="In">{when.wave}</Fact>
          <Fact label="Why so late">{when.reason}</Fact>
          <Fact label="Only if">{when.condition && <Mono>{when.condition}</Mono>}</Fact>
          <Fact label="Did not run">{skipped}</Fact>
          <Fact label="After">{chips(when.after) || "Nothing"}</Fact>
          <Fact label="Before">{chips(when.before)}</Fact>
        </Facts>
      </Part>

      {how.facts.length + how.commands.length > 0 && (
        <Part title="How">
          <Facts>
            {how.facts.map(([label, value]) => (
              <Fact key={label} label={label}>
                {value}
              </Fact>
            ))}
            {how.commands.map(({ purpose, command }, index) => (
              <Fact key={index} label={purpose}>
                <Mono className="whitespace-pre-wrap">{command}</Mono>
              </Fact>
            ))}
          </Facts>
        </Part>
      )}

      {commands.length > 0 && <Results commands={commands} />}
      {work && <Work work={work} />}

      {how.schema && (
        <Part title="Result schema">
          <Code language="json" className="max-h-64">
            {how.schema}
          </Code>
        </Part>
      )}
    </div>
  );
}
