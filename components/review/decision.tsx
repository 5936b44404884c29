import { Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Typing } from "../setup/use-typing";
import { ActionButton } from "../ui/action-button";
import type { ReviewActions } from "./actions";

interface DecisionProps {
  decide: NonNullable<ReviewActions["decide"]>;
  typing: Typing;
}

/** A decision covers what was typed a moment before it, so that goes to the server first. */
export function Approve({ decide, typing, small }: DecisionProps & { small?: boolean }): ReactNode {
  const isInvalid = typing.invalid.length > 0;
  const approve = async () => {
    const settled = await typing.settle(decide.seen);
    return "error" in settled ? settled : decide.approve(settled.seen);
  };
  return (
    <ActionButton
      variant={decide.reject ? "primary" : "secondary"}
      size={small ? "sm" : "md"}
      disabled={isInvalid}
      title={isInvalid ? "Correct the settings first." : undefined}
      action={approve}
    >
      {decide.reject && !small && <Check aria-hidden />}
      {!decide.reject ? "Start a second run" : small ? "Approve" : "Approve and start"}
    </ActionButton>
  );
}

export function Reject({ decide: { reject, seen }, typing }: DecisionProps): ReactNode {
  const action = async () => {
    const settled = await typing.settle(seen);
    return reject?.("seen" in settled ? settled.seen : seen);
  };
  return reject && <ActionButton action={action}>Reject</ActionButton>;
}
