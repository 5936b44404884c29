import clsx from "clsx";
import { Fragment, type CSSProperties, type ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { GlyphIcon } from "@/components/ui/glyph";
import { Link } from "@/components/ui/link";
import { TONE_BORDER, TONE_SOFT, TONE_TEXT } from "@/components/ui/tone";
import type { Bar, Lane, Timeline } from "@/lib/view/gate/timeline";

const ROW = "grid grid-cols-[9rem_minmax(0,1fr)_4.5rem] items-center";

function span({ left, width }: Bar): CSSProperties {
  return { left: `${left * 100}%`, width: `${width * 100}%` };
}

export function Chart({
  workers,
  checks,
  waits,
}: Pick<Timeline, "workers" | "checks" | "waits">): ReactNode {
  return (
    <Card className="overflow-x-auto">
      <div className="relative min-w-[44rem] py-2">
        <div aria-hidden className="absolute inset-y-0 right-18 left-36">
          {waits.bars.map((bar, index) => (
            <div
              key={index}
              style={span(bar)}
              className="absolute inset-y-0 bg-[repeating-linear-gradient(135deg,var(--color-sunken)_0_4px,transparent_4px_8px)]"
            />
          ))}
        </div>
        {workers.map((lane, index) => (
          <Fragment key={index}>
            {lane.heading && (
              <h3 className="sticky left-0 w-fit px-4 pt-2 text-2xs font-medium text-faint">
                {lane.heading}
              </h3>
            )}
            <LaneRow lane={lane} />
          </Fragment>
        ))}
        <div className="relative my-2 border-t" />
        <LaneRow lane={checks} />
        <LaneRow lane={waits} />
      </div>
    </Card>
  );
}

function LaneRow({ lane: { title, total, bars } }: { lane: Lane }): ReactNode {
  const latest = bars.at(-1)?.href;
  return (
    <div role="group" aria-label={title} className={ROW}>
      <p
        title={title}
        className="sticky left-0 z-10 truncate bg-surface py-1.5 pr-2 pl-4 font-medium"
      >
        {latest ? (
          <Link href={latest} className="hover:text-accent">
            {title}
          </Link>
        ) : (
          title
        )}
      </p>
      <div className="relative h-6">
        {bars.map((bar, index) => (
          <BarView key={index} bar={bar} />
        ))}
      </div>
      <p className="pr-4 text-right text-xs text-faint tabular-nums">{total}</p>
    </div>
  );
}

function BarView({ bar }: { bar: Bar }): ReactNode {
  const { mark, duration, description, href, selected } = bar;
  const props = {
    title: description,
    "aria-label": description,
    style: span(bar),
    className: clsx(
      "@container absolute inset-y-0 min-w-4 rounded-md border text-2xs font-medium tabular-nums",
      TONE_SOFT[mark.tone],
      TONE_TEXT[mark.tone],
      selected ? "border-current ring-1 ring-current" : TONE_BORDER[mark.tone],
      href && "hover:border-current",
    ),
  };
  const content = (
    <span className="flex h-full items-center justify-center gap-1 whitespace-nowrap @min-[3.25rem]:justify-start @min-[3.25rem]:px-1.5">
      <GlyphIcon glyph={mark.glyph} className="size-3" />
      <span className="hidden @min-[3.25rem]:inline">{duration}</span>
    </span>
  );
  return href ? (
    <Link href={href} aria-current={selected} {...props}>
      {content}
    </Link>
  ) : (
    <span role="img" {...props}>
      {content}
    </span>
  );
}
