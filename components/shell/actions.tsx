"use client";

import { createContext, useContext, type ReactNode } from "react";
import type { DecisionRequest } from "@/lib/control/decide";
import type { ActionResult, Or } from "@/lib/pages/action-result";
import type { Asked, ScoutSubject, ScoutTerms } from "@/lib/pages/scout-request";

/** What components deep in a page ask of the server. The root layout fills it in. */
export interface Actions {
  /** `revision` is the one that the page showed. */
  decideAction(run: string, request: DecisionRequest, revision: number): Promise<ActionResult>;
  scoutTermsAction(subject: ScoutSubject): Or<ScoutTerms>;
  askScoutAction(subject: ScoutSubject, asked: Asked): Or<{ scout: string }>;
  stopScoutAction(scout: string): Promise<ActionResult>;
  dropPlanAction(name: string, text: string): Or<{ file: string }>;
}

const Context = createContext({} as Actions);

export const useActions = (): Actions => useContext(Context);

export function ActionsProvider(props: { value: Actions; children: ReactNode }): ReactNode {
  return <Context {...props} />;
}
