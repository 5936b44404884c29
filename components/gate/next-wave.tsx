import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import type { Outlook } from "@/lib/view/gate/outlook";
import { nodeUrl } from "@/lib/view/urls";

const LISTED_PATHS = 3;

const EXEMPTIONS = {
  "carried over": "Finished earlier. Its work is carried over.",
  skipped: "Skipped. It does not run.",
};

export function NextWave({
  run,
  title,
  nodes,
}: NonNullable<Outlook["next"]> & { run: string }): ReactNode {
  return (
    <Section title="Up next" hint={title}>
      <Card className="divide-y">
        {nodes.map(({ id, title, headline, owns, exemption }) => (
          <div key={id} className="px-4 py-2.5 wrap-anywhere">
            <Link href={nodeUrl(run, id)} className="font-semibold hover:text-accent">
              {title}
            </Link>
            <p className="text-muted">{exemption ? EXEMPTIONS[exemption] : headline}</p>
            <ul className="mt-1 font-mono text-2xs text-faint">
              {owns.slice(0, LISTED_PATHS).map((path) => (
                <li key={path}>{path}</li>
              ))}
              {owns.length > LISTED_PATHS && <li>and {owns.length - LISTED_PATHS} more</li>}
            </ul>
          </div>
        ))}
      </Card>
    </Section>
  );
}
