import type { ReactNode } from "react";
import { shortCommit } from "@/lib/view/format";
import { SANDBOX_MARKS, type Terms as TermsData } from "@/lib/view/review";
import { MarkLabel } from "../ui/mark-label";
import { Card } from "../ui/card";
import { Fact, Facts } from "../ui/facts";
import { Mono } from "../ui/mono";

export function Terms({
  terms: { repos, settings, remote, workers, hash },
}: {
  terms: TermsData;
}): ReactNode {
  const sandbox = SANDBOX_MARKS[settings.sandbox.level];
  return (
    <div className="grid gap-3 @4xl:grid-cols-2">
      <Card className="p-4">
        <Facts>
          {repos.map(({ name, label, base, baseBranch, baseSubject, branch }) => (
            <Fact key={name} label={repos.length > 1 ? label : "Base"}>
              {baseBranch ?? "Detached HEAD"} at <Mono title={base}>{shortCommit(base)}</Mono>{" "}
              <span className="text-faint">· {baseSubject}</span>
              <span className="block text-muted">
                Waves collect on {branch ? <Mono>{branch}</Mono> : "a new branch"}. Uncommitted
                changes are not included, and stay untouched.
              </span>
            </Fact>
          ))}
          {remote.map(([label, text]) => (
            <Fact key={label} label={label}>
              {text}
            </Fact>
          ))}
          <Fact label="Commits">
            Wavegate&apos;s commits skip your git hooks and signing. A squashed landing makes one
            ordinary commit with both.
          </Fact>
          <Fact label="Sandbox">
            <MarkLabel mark={sandbox} size="text" />
            <span className="text-muted">
              {sandbox.note} {settings.sandbox.reason}
            </span>
          </Fact>
          <Fact label="Copied in">
            {settings.copy.length > 0 && <Mono>{settings.copy.join(", ")}</Mono>}
          </Fact>
          <Fact label="Plan hash">
            <Mono title={hash}>{hash.slice(0, 12)}</Mono>
          </Fact>
        </Facts>
      </Card>
      {workers.map(({ label, ceilings }) => (
        <Card key={label} className="p-4">
          <Facts>
            <Fact label="Worker">
              <span className="font-medium">{label}</span>
            </Fact>
            <Fact label="Model">
              {[settings.model, settings.effort].filter(Boolean).join(", ")}
            </Fact>
            {ceilings.map(({ name, mark, note }) => (
              <Fact key={name} label={name}>
                <MarkLabel mark={mark} size="text" />
                <span className="text-muted">{note}</span>
              </Fact>
            ))}
          </Facts>
        </Card>
      ))}
    </div>
  );
}
