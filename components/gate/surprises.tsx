import clsx from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Clamp } from "@/components/ui/clamp";
import { GlyphIcon } from "@/components/ui/glyph";
import { ButtonLink } from "@/components/ui/link";
import { Mono } from "@/components/ui/mono";
import { Section } from "@/components/ui/section";
import { TONE_BORDER, TONE_SOFT, TONE_TEXT } from "@/components/ui/tone";
import type { Surprise, SurpriseLine } from "@/lib/view/gate/surprise";
import type { WorkerView } from "@/lib/view/gate/workers";
import { CheckRow } from "./checks";
import { OfferButtons } from "./offer-buttons";
import { Repairs } from "./repairs";
import { Sides } from "./sides";
import { StrayPreview } from "./stray-preview";

interface SurprisesProps {
  surprises: Surprise[];
  workers: WorkerView[];
  settled: boolean;
}

export function Surprises({ surprises, workers, settled }: SurprisesProps): ReactNode {
  if (surprises.length === 0) {
    return (
      settled && (
        <Card className="flex gap-3 px-4 py-3">
          <GlyphIcon glyph="check" className="mt-0.5 size-4 text-ok" />
          <p className="text-muted">
            <strong className="font-semibold text-ink">No surprises.</strong> No failed check, stray
            file, reported deviation or stub marker.
          </p>
        </Card>
      )
    );
  }
  return (
    <Section id="surprises" title="Surprises" count={surprises.length}>
      <div className="space-y-2.5">
        {surprises.map((surprise, index) => (
          <SurpriseCard
            key={`${index}-${surprise.title}`}
            surprise={surprise}
            worker={workers.find(({ id }) => id === surprise.repair)}
            first={index === surprises.findIndex(({ repair }) => repair === surprise.repair)}
          />
        ))}
      </div>
    </Section>
  );
}

function SurpriseCard({
  surprise,
  worker,
  first,
}: {
  surprise: Surprise;
  worker?: WorkerView;
  first: boolean;
}): ReactNode {
  const { tone, glyph, title, detail, link, lines = [], outputs = [], offers = [] } = surprise;
  const buttons = offers.length > 0 && <OfferButtons offers={offers} size="sm" />;
  return (
    <Card
      role="group"
      aria-label={title}
      className={clsx("flex gap-3 p-3 sm:p-4", tone === "danger" && TONE_BORDER.danger)}
    >
      <span
        className={clsx(
          "-mt-0.5 grid size-6 shrink-0 place-items-center rounded-md",
          TONE_SOFT[tone],
          TONE_TEXT[tone],
        )}
      >
        <GlyphIcon glyph={glyph} />
      </span>
      <div className="min-w-0 flex-1 space-y-2.5">
        <div className="wrap-anywhere">
          <h3 className="font-semibold">{title}</h3>
          {detail && (
            <Clamp text={detail}>
              <p className="whitespace-pre-wrap text-muted">{detail}</p>
            </Clamp>
          )}
        </div>
        {surprise.sides && <Sides {...surprise.sides} />}
        {lines.length > 0 && (
          <ul className="divide-y overflow-clip rounded-lg border">
            {lines.map((line, index) => (
              <Line key={`${index}-${line.path}`} {...line} />
            ))}
          </ul>
        )}
        {outputs.map((check, index) => (
          <div key={index} className="rounded-lg border">
            <CheckRow check={check} defaultOpen={tone === "danger"} />
          </div>
        ))}
        {link && (
          <ButtonLink href={link.href} size="sm">
            {link.label}
          </ButtonLink>
        )}
        {worker ? (
          <Repairs worker={worker} first={first}>
            {buttons}
          </Repairs>
        ) : (
          buttons && <div className="flex flex-wrap gap-2">{buttons}</div>
        )}
      </div>
    </Card>
  );
}

function Line({ path, href, text, offers, preview }: SurpriseLine): ReactNode {
  const name = path && <Mono>{path}</Mono>;
  return (
    <li>
      <div className="flex flex-wrap items-center gap-2 py-1.5 pr-1.5 pl-3">
        <p className="flex min-w-0 flex-1 basis-56 flex-wrap items-baseline gap-x-3 wrap-anywhere">
          {href ? (
            <a href={href} className="link">
              {name}
            </a>
          ) : (
            name
          )}
          {text && <span className="text-muted">{text}</span>}
        </p>
        <OfferButtons offers={offers} size="sm" />
      </div>
      {preview && <StrayPreview file={preview} />}
    </li>
  );
}
