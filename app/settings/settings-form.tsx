"use client";

import type { ReactNode } from "react";
import { SetupForm } from "@/components/setup/setup-form";
import { useTyping } from "@/components/setup/use-typing";
import { useOutdated } from "@/components/shell/use-outdated";
import { ActionButton } from "@/components/ui/action-button";
import type { SettingsPage } from "@/lib/pages/settings-page";
import { plural } from "@/lib/view/format";
import { stampUrl } from "@/lib/view/urls";
import { chooseSettingsAction, settleSettingsAction } from "./actions";

export function SettingsForm({ repoDir, setup, stamp }: SettingsPage): ReactNode {
  useOutdated(stampUrl({ repo: repoDir }), stamp, { follow: true });
  const typing = useTyping(`settings ${repoDir}`, setup, async (typed) => {
    const { error } = await chooseSettingsAction(repoDir, typed);
    return error ? { error } : { step: null };
  });
  const changes = setup.unsaved - Object.values(setup.fields).filter((at) => at.filledIn).length;
  const isClean = changes === 0 && Object.keys(typing.typed).length === 0;
  const settle = (how: "save" | "discard") => async () => {
    const kept = await typing.flush();
    if (kept.error) return kept;
    const result = await settleSettingsAction(repoDir, how);
    if (!result.error) typing.clear();
    return result;
  };
  const status =
    changes > 0
      ? `${plural(changes, "change")} not saved. No plan uses ${changes > 1 ? "them" : "it"} yet.`
      : setup.unsaved > 0
        ? "Until you save it, what was detected reaches a plan only through its review."
        : "Nothing differs from wavegate.config.json.";
  return (
    <SetupForm setup={setup} typing={typing} status={status}>
      <ActionButton disabled={isClean} action={settle("discard")}>
        Discard
      </ActionButton>
      <ActionButton
        variant="primary"
        disabled={(isClean && setup.unsaved === 0) || typing.invalid.length > 0}
        action={settle("save")}
      >
        Save as this repository&apos;s defaults
      </ActionButton>
    </SetupForm>
  );
}
