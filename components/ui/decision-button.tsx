"use client";

import type { ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import type { DecisionRequest } from "@/lib/control/decide";
import { ActionButton } from "./action-button";
import type { ButtonProps } from "./button";

interface DecisionButtonProps extends ButtonProps {
  run: string;
  request: DecisionRequest;
  /** The revision of the run that the page shows. */
  revision: number;
}

export function DecisionButton({
  run,
  request,
  revision,
  ...props
}: DecisionButtonProps): ReactNode {
  const { decideAction } = useActions();
  return <ActionButton {...props} action={() => decideAction(run, request, revision)} />;
}
