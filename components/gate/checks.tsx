import type { ReactNode } from "react";
import { MarkBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { GlyphIcon } from "@/components/ui/glyph";
import { Mono } from "@/components/ui/mono";
import { Section } from "@/components/ui/section";
import type { CheckView } from "@/lib/view/gate/checks";

export function Checks({ checks }: { checks: CheckView[] | string }): ReactNode {
  return (
    <Section title="Checks">
      {typeof checks === "string" ? (
        <Card className="flex gap-3 px-4 py-2.5 text-muted">
          <GlyphIcon glyph="unknown" className="mt-0.5 size-4" />
          {checks}
        </Card>
      ) : (
        <Card className="divide-y">
          {checks.map((check, index) => (
            <CheckRow key={index} check={check} />
          ))}
        </Card>
      )}
    </Section>
  );
}

export function CheckRow({
  check,
  defaultOpen,
}: {
  check: CheckView;
  defaultOpen?: boolean;
}): ReactNode {
  return (
    <Disclosure
      defaultOpen={defaultOpen}
      summary={
        <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1">
          <Mono className="line-clamp-2 min-w-0 flex-1 basis-48">{check.command}</Mono>
          <span className="text-xs text-faint tabular-nums">{check.facts}</span>
          <MarkBadge mark={check.mark} />
        </span>
      }
    >
      {/* Reversed, so that it opens at its end, where a check says what went wrong. */}
      <Code wrap className="flex max-h-64 flex-col-reverse">
        {check.tail.trim() || "It printed nothing."}
      </Code>
      {check.logHref && (
        <a href={check.logHref} target="_blank" rel="noreferrer" className="link text-xs">
          Full output
        </a>
      )}
    </Disclosure>
  );
}
