import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { GlyphIcon } from "@/components/ui/glyph";
import { Mono } from "@/components/ui/mono";
import { Section } from "@/components/ui/section";
import type { Surprise } from "@/lib/view/gate/surprise";

/** Quieter than the surprises, since the person asked for all of it. */
export function Decided({ items }: { items: Surprise[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <Section id="policies" title="Decided by your policies" count={items.length}>
      <Card>
        <ul className="divide-y">
          {items.map(({ glyph, title, detail, lines = [] }, index) => (
            <li key={index} className="flex gap-3 px-4 py-2.5">
              <GlyphIcon glyph={glyph} className="mt-0.5 size-4 text-faint" />
              <p className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3 gap-y-0.5 wrap-anywhere">
                <span className="font-medium">{title}</span>
                {detail && <span className="text-muted">{detail}</span>}
                {lines.map(({ path, href, text }, line) =>
                  href ? (
                    <a key={line} href={href} className="link">
                      <Mono>{path}</Mono>
                    </a>
                  ) : (
                    <span key={line} className="text-muted">
                      {path ? <Mono>{path}</Mono> : text}
                    </span>
                  ),
                )}
              </p>
            </li>
          ))}
        </ul>
      </Card>
    </Section>
  );
}
