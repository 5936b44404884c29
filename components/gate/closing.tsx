"use client";

import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Mono } from "@/components/ui/mono";
import { Section } from "@/components/ui/section";
import { useMarks } from "@/components/ui/use-stored";
import type { Outlook } from "@/lib/view/gate/outlook";

/** What the plan leaves for a person to verify. The ticks are theirs alone, and decide nothing. */
export function Closing({
  run,
  acceptance,
  checklist,
}: NonNullable<Outlook["closing"]> & { run: string }): ReactNode {
  return (
    <>
      {acceptance.length > 0 && (
        <Section title="Acceptance" hint="For you to judge: no check covers this list.">
          <Card className="divide-y">
            {acceptance.map((description, index) => (
              <Item key={index} run={run} group="" description={description} />
            ))}
          </Card>
        </Section>
      )}
      {checklist.length > 0 && (
        <Section title="After landing" hint="The plan's checklist. Wavegate runs none of it.">
          <Card className="divide-y">
            {checklist.flatMap(({ title, items }, at) =>
              items.map((item, index) => (
                <Item key={`${at}-${index}`} run={run} group={title} {...item} />
              )),
            )}
          </Card>
        </Section>
      )}
    </>
  );
}

function Item({
  run,
  group,
  description,
  command,
}: {
  run: string;
  group: string;
  description: string;
  command?: string;
}): ReactNode {
  const [ticks, setTicked] = useMarks(`ticked:${run}`, [`${group}: ${description}`]);
  return (
    <label className="flex cursor-pointer items-start gap-3 px-4 py-2.5">
      <input
        type="checkbox"
        checked={ticks > 0}
        onChange={({ target }) => setTicked(target.checked)}
        className="mt-0.75 size-3.5 shrink-0 accent-primary"
      />
      <span className="min-w-0 flex-1 wrap-anywhere">
        {description}
        {command && (
          <Mono className="ml-2 rounded bg-sunken px-1.5 py-0.5 text-muted">{command}</Mono>
        )}
      </span>
      {group && (
        <span className="max-w-1/3 text-xs leading-5 wrap-anywhere text-faint">{group}</span>
      )}
    </label>
  );
}
