import { useEffect } from "react";
import { useStored } from "@/components/ui/use-stored";
import type { LandingForm } from "@/lib/view/gate/landing";
import type { Offer } from "@/lib/view/gate/offers";
import { useReview } from "./review-context";

interface Typed {
  squash?: Partial<LandingForm["squash"]>;
  pr?: Partial<LandingForm["pr"]>;
}

const NOTHING: Typed & { pushed?: string } = {};

/** What a person has typed about the landing. It counts for every button that lands that way. */
export function useLandingChoices(pushed?: string): {
  typed: Typed;
  type<How extends keyof Typed>(how: How, change: Typed[How]): void;
  applied(request: Offer["request"]): Offer["request"];
} {
  const [typed, setTyped] = useStored(`landing:${useReview().run}`, NOTHING);
  useEffect(() => {
    if (pushed !== undefined && typed.pr && typed.pushed !== pushed)
      setTyped({ squash: typed.squash });
  });
  return {
    typed,
    type: (how, change) =>
      setTyped({ ...typed, pushed: pushed ?? typed.pushed, [how]: { ...typed[how], ...change } }),
    applied(request) {
      if (request.kind !== "land") return request;
      const fields = Object.entries((request.pr ? typed.pr : request.squash && typed.squash) || {});
      const filled = fields.filter(([, value]) => typeof value !== "string" || value.trim());
      return { ...request, ...Object.fromEntries(filled) };
    },
  };
}
