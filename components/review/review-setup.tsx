import type { ReactNode } from "react";
import { filledIn, type Setup } from "@/lib/view/setup";
import { SetupForm } from "../setup/setup-form";
import type { Typing } from "../setup/use-typing";
import { ActionButton } from "../ui/action-button";
import type { ReviewActions } from "./actions";

interface ReviewSetupProps {
  setup: Setup;
  typing: Typing;
  settings: NonNullable<ReviewActions["settings"]>;
}

export function ReviewSetup({ setup, typing, settings }: ReviewSetupProps): ReactNode {
  const save = async () => {
    const kept = await typing.flush();
    return kept.error ? kept : settings.saveAsDefaults();
  };
  const isSaved = setup.unsaved === 0 && Object.keys(typing.typed).length === 0;
  const status =
    filledIn(setup).length > 0
      ? `${settings.status} What was detected holds for this plan alone until you save it.`
      : settings.status;
  return (
    <SetupForm setup={setup} typing={typing} status={status}>
      <ActionButton
        size="sm"
        title="Writes them to wavegate.config.json, for every plan."
        disabled={isSaved || typing.invalid.length > 0}
        action={save}
      >
        Save as this repository&apos;s defaults
      </ActionButton>
    </SetupForm>
  );
}
