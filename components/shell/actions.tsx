"use client";

import { createContext, useContext, type ReactNode } from "react";
import type { CommentChange } from "@/lib/control/comments";
import type { DecisionRequest } from "@/lib/control/decide";
import type { TaskStarted } from "@/lib/control/do-task";
import type { Revision } from "@/lib/control/edit";
import type { Undoable } from "@/lib/control/undo";
import type { ActionResult, Or } from "@/lib/pages/action-result";
import type { KeptInBrowser } from "@/lib/pages/comments";
import type { Asked, ScoutForm, ScoutSubject } from "@/lib/pages/scout-request";

/** What components deep in a page ask of the server. The root layout fills it in. */
export interface Actions {
  /** `revision` is the one that the page showed. */
  decideAction(run: string, request: DecisionRequest, revision: number): Promise<ActionResult>;
  commentAction(run: string, change: CommentChange): Promise<ActionResult>;
  adoptCommentsAction(run: string, kept: KeptInBrowser): Promise<ActionResult>;
  scoutFormAction(subject: ScoutSubject): Or<ScoutForm>;
  askScoutAction(subject: ScoutSubject, asked: Asked): Or<{ scout: string }>;
  doTaskAction(repoDir: string, task: string): Or<TaskStarted>;
  doScoutsTaskAction(scout: string): Or<TaskStarted>;
  stopScoutAction(scout: string): Promise<ActionResult>;
  undoAction(change: Undoable): Promise<ActionResult>;
  rebaseAction(revision: Revision, base: string, onto: string): Or<{ text: string }>;
  dropPlanAction(repoDir: string, name: string, text: string): Or<{ file: string }>;
  keepDroppedAction(repoDir: string, file: string, as: string): Or<{ file: string }>;
  unlistDroppedAction(repoDir: string, file: string): Promise<ActionResult>;
}

const Context = createContext({} as Actions);

export const useActions = (): Actions => useContext(Context);

export function ActionsProvider(props: { value: Actions; children: ReactNode }): ReactNode {
  return <Context {...props} />;
}
