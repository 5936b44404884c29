import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Markdown } from "@/components/ui/markdown";
import type { Outlook } from "@/lib/view/gate/outlook";

export function Questions({ questions }: Pick<Outlook, "questions">): ReactNode {
  return questions.map(({ id, text }) => (
    <Callout key={id} tone="accent" glyph="person" title={`The plan stops here for ${id}`}>
      <Markdown>{text}</Markdown>
    </Callout>
  ));
}
