import type { ReactNode } from "react";
import type { ScoutPage } from "@/lib/pages/scout-page";
import { plural } from "@/lib/view/format";
import { SCOUT_MARKS } from "@/lib/view/scout";
import { Callout } from "../ui/callout";
import { ButtonLink } from "../ui/link";
import { Markdown } from "../ui/markdown";
import { Mono } from "../ui/mono";
import { LiveControls } from "./live-controls";
import { OneWorker } from "./one-worker";

const TITLES = {
  "not-suitable": "This work does not suit parallel agents",
  invalid: "The scout could not write a sound plan",
  "over-budget": "The scout reached a ceiling",
  failed: "The scout failed",
  stopped: "The scout was stopped",
  interrupted: "The scout was interrupted",
};

/** Where the scout stands, and what the person can do about it. */
export function Outcome({ page }: { page: ScoutPage }): ReactNode {
  const { scout, state, reason, revision, reviewUrl, againUrl, draft, file, stamp } = page;
  const { tone, glyph } = SCOUT_MARKS[state];
  const link = (href: string | null, label: string, variant?: "primary"): ReactNode =>
    href && (
      <ButtonLink href={href} variant={variant}>
        {label}
      </ButtonLink>
    );

  if (state === "running") {
    return (
      <Callout
        tone={tone}
        glyph={glyph}
        title={activityOf(page)}
        actions={<LiveControls scout={scout} stamp={stamp} />}
      >
        It goes on if you close this page.
      </Callout>
    );
  }
  if (state === "planned") {
    return (
      <Callout
        tone={tone}
        glyph={glyph}
        title={revision ? "The plan is revised" : "The plan is ready"}
        actions={link(reviewUrl, "Review the plan", "primary")}
      >
        {describePlan(page)}{" "}
        {!reviewUrl && (
          <>
            It was written to <Mono>{file}</Mono>.
          </>
        )}
      </Callout>
    );
  }
  const alternative = page.reasons?.alternative;
  const isMendable = state === "invalid" && file !== null;
  return (
    <Callout
      tone={tone}
      glyph={glyph}
      title={TITLES[state]}
      actions={
        <>
          {link(
            reviewUrl,
            revision ? "Back to the plan" : isMendable ? "Mend it by hand" : "Open the document",
          )}
          {link(againUrl, "Ask again")}
          {state === "not-suitable" && !revision && (
            <OneWorker scout={scout} isList={page.fromList} />
          )}
        </>
      }
    >
      {state === "not-suitable" ? (
        <Markdown>
          {[
            revision ? reason : !alternative && "There is no plan to approve.",
            alternative && `**Instead:** ${alternative}`,
          ]
            .filter(Boolean)
            .join("\n\n")}
        </Markdown>
      ) : (
        state !== "stopped" && <p className="whitespace-pre-wrap">{reason}</p>
      )}
      {draft && (
        <p>
          Its last draft is kept in <Mono>{draft}</Mono>.
        </p>
      )}
    </Callout>
  );
}

function activityOf({ rounds, revision }: ScoutPage): string {
  if (rounds.at(-1)?.role === "critic") return "The critic is checking each brief against the code";
  if (rounds.length > 1) return "The scout is correcting its draft";
  return revision ? "The scout is revising the plan" : "The scout is reading the repository";
}

function describePlan({ waves, critic }: ScoutPage): string {
  const issues = critic?.reviews.flatMap((review) => review.issues).length ?? 0;
  const objection =
    issues > 0 ? `The critic raises ${plural(issues, "issue")}.` : "The critic has objections.";
  return [
    `${plural(waves.flat().length, "agent")} in ${plural(waves.length, "wave")}.`,
    critic && (critic.verdict === "PASS" ? "The critic passes it." : objection),
  ]
    .filter(Boolean)
    .join(" ");
}
