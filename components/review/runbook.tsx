import type { ReactNode } from "react";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Markdown } from "../ui/markdown";

export function Runbook({ text }: { text: string }): ReactNode {
  return (
    <Card>
      <Disclosure summary="Files, launch and resume, results, nodes and steps">
        <Markdown className="[&_table]:w-max [&_td]:max-w-80">{text}</Markdown>
      </Disclosure>
    </Card>
  );
}
