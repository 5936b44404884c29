"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { ActionButton } from "@/components/ui/action-button";
import { Card } from "@/components/ui/card";
import { ButtonLink } from "@/components/ui/link";
import { Opener } from "@/components/ui/opener";
import { Section } from "@/components/ui/section";
import type { Outlook } from "@/lib/view/gate/outlook";
import { runUrl } from "@/lib/view/urls";
import { Confirm } from "./confirm";
import { useReview } from "./review-context";

export function Exits({
  rewinds,
  canEnd,
  canDiscard,
  amendHref,
}: Pick<Outlook, "rewinds" | "canEnd" | "canDiscard" | "amendHref">): ReactNode {
  const [chosen, choose] = useState<"rewind" | "end" | "discard" | null>(null);
  if (rewinds.length === 0 && !canEnd && !canDiscard && !amendHref) return null;
  const close = (): void => choose(null);
  const opener = (exit: typeof chosen, label: string): ReactNode => (
    <Opener open={chosen === exit} onClick={() => choose(chosen === exit ? null : exit)}>
      {label}
    </Opener>
  );
  return (
    <Section title="Change course">
      <div className="flex flex-wrap gap-2 lg:*:grow">
        {amendHref && (
          <ButtonLink href={amendHref} size="sm">
            Amend the plan
          </ButtonLink>
        )}
        {amendHref && <ChangeSettings />}
        {rewinds.length > 0 && opener("rewind", "Rewind…")}
        {canEnd && opener("end", "End the run…")}
        {canDiscard && opener("discard", "Discard…")}
      </div>
      {chosen === "rewind" && <Rewind rewinds={rewinds} close={close} />}
      {chosen === "end" && canEnd && (
        <Card className="mt-2.5 space-y-2.5 p-3">
          <p className="text-muted">
            No more waves run. What has merged can still land, if it passes every check.
          </p>
          <Confirm danger request={{ kind: "end" }} close={close}>
            End the run
          </Confirm>
        </Card>
      )}
      {chosen === "discard" && canDiscard && (
        <Card className="mt-2.5 space-y-2.5 p-3">
          <p className="text-muted">
            The run is given up for good, and cannot land. Its work stays under its refs, and
            anything that was pushed stays where it is.
          </p>
          <Confirm danger request={{ kind: "discard" }} close={close}>
            Discard the run
          </Confirm>
        </Card>
      )}
    </Section>
  );
}

function Rewind({ rewinds, close }: Pick<Outlook, "rewinds"> & { close(): void }): ReactNode {
  const [wave, setWave] = useState(rewinds[0]?.wave ?? 0);
  return (
    <Card className="mt-2.5 space-y-2.5 p-3">
      <label className="block space-y-1">
        <span className="block text-xs text-muted">Go back to</span>
        <select
          value={wave}
          onChange={({ target }) => setWave(Number(target.value))}
          className="field w-full"
        >
          {rewinds.map((target) => (
            <option key={target.wave} value={target.wave}>
              {target.label}
            </option>
          ))}
        </select>
      </label>
      <p className="text-muted">
        Later waves start afresh. Their work stays under refs, and what they spent still counts.
      </p>
      <Confirm danger request={{ kind: "rewind", wave }} close={close}>
        Rewind
      </Confirm>
    </Card>
  );
}

/** Opens an amendment that changes nothing yet, since its review holds the form. */
function ChangeSettings(): ReactNode {
  const { run, revision } = useReview();
  const { decideAction } = useActions();
  const router = useRouter();
  const open = async () => {
    const result = await decideAction(run, { kind: "amend", flags: {}, rerun: [] }, revision);
    if (!result.error) router.push(runUrl(run));
    return result;
  };
  return (
    <ActionButton
      size="sm"
      title="The worker, checks and policies. You approve them next."
      action={open}
    >
      Change settings
    </ActionButton>
  );
}
