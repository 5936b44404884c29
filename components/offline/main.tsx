// The entry point of the offline file that `wavegate draw` writes.
import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { DRAWING_ELEMENT, type Drawing } from "@/lib/view/drawing";
import { Review } from "../review/review";
import { Meters } from "../run/meters";
import { Heading } from "../shell/heading";
import { Logo } from "../shell/logo";
import { RunBadge } from "../ui/badge";

function Viewer({ review, run }: Drawing): ReactNode {
  return (
    <>
      <header className="border-b bg-surface">
        <div className="page flex h-11 items-center justify-between">
          <Logo />
          <span className="text-xs text-faint">A snapshot. It runs nothing.</span>
        </div>
      </header>
      <main>
        <Heading
          title={review.plan?.title || review.file}
          file={review.file}
          branch={review.terms?.repos[0]?.branch}
          badge={run && <RunBadge state={run.state} />}
        />
        <Review review={review} details={run?.details}>
          {run && <Meters meters={run.meters} />}
        </Review>
      </main>
    </>
  );
}

const drawing = JSON.parse(document.getElementById(DRAWING_ELEMENT)?.textContent ?? "") as Drawing;
createRoot(document.body.appendChild(document.createElement("div"))).render(
  <Viewer {...drawing} />,
);
