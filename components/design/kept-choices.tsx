"use client";

import type { ReactNode } from "react";
import { ActionsProvider, useActions, type Actions } from "../shell/actions";
import { useStored } from "../ui/use-stored";

type Kept<Value> = [Value | undefined, (value: Value | undefined) => void];

export const answerKey = (subject: string, gate = ""): string => `answer:${subject}:${gate}`;

export function useAnswer(subject: string, gate: string | undefined): Kept<string> {
  return useStored<string | undefined>(answerKey(subject, gate), undefined);
}

/** Whether landing writes the run into its plan. */
export function useRecordChoice(run: string): Kept<boolean> {
  return useStored<boolean | undefined>(`record:${run}`, undefined);
}

interface KeptChoicesProps {
  run: string;
  /** The gate that takes an answer now. */
  gate?: string;
  children: ReactNode;
}

/** A gate can be passed from several buttons on several tabs. Each takes along what was chosen. */
export function KeptChoices({ run, gate, children }: KeptChoicesProps): ReactNode {
  const actions = useActions();
  const [answer, setAnswer] = useAnswer(run, gate);
  const [record] = useRecordChoice(run);
  const decideAction: Actions["decideAction"] = async (id, request, revision) => {
    if (request.kind === "land") return actions.decideAction(id, { ...request, record }, revision);
    if (request.kind !== "continue") return actions.decideAction(id, request, revision);
    const result = await actions.decideAction(id, { ...request, answer }, revision);
    if (!result.error) setAnswer(undefined);
    return result;
  };
  return <ActionsProvider value={{ ...actions, decideAction }}>{children}</ActionsProvider>;
}
