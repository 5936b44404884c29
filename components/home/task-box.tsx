"use client";

import { CornerDownLeft, Zap } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { startedUrl } from "@/lib/view/urls";
import { Button } from "../ui/button";
import { useAction } from "../ui/use-action";
import { useHydrated } from "../ui/use-hydrated";
import { useStored } from "../ui/use-stored";

export function TaskBox({ repo, name }: { repo: string; name: string }): ReactNode {
  const router = useRouter();
  const hydrated = useHydrated();
  const { doTaskAction } = useActions();
  const [pending, perform] = useAction();
  const [task, setTask] = useStored(`task:${repo}`, "");
  const ready = hydrated && !pending && task.trim() !== "";
  const submit = (event: { preventDefault(): void }): void => {
    event.preventDefault();
    if (!ready) return;
    perform(async () => {
      const result = await doTaskAction(repo, task);
      if ("error" in result) return result;
      setTask("");
      router.push(startedUrl(result));
    });
  };
  return (
    <form
      onSubmit={submit}
      className="mb-3 flex items-start gap-1.5 rounded-xl border bg-surface py-2 pr-2 pl-4 shadow-card"
    >
      <Zap size={14} aria-hidden className="mt-2.25 shrink-0 text-faint" />
      <textarea
        rows={1}
        aria-label={`One task in ${name}`}
        placeholder="Give one worker a task"
        readOnly={!hydrated}
        value={task}
        onChange={({ target }) => setTask(target.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing)
            submit(event);
        }}
        className="field-sizing-content max-h-60 min-h-8 min-w-0 flex-1 resize-none rounded-md px-1.5 py-1.5 outline-offset-0 placeholder:text-faint"
      />
      <Button
        type="submit"
        title="Nothing starts until you approve it"
        aria-busy={pending}
        disabled={!ready}
      >
        Review task
        <CornerDownLeft aria-hidden className="max-sm:hidden" />
      </Button>
    </form>
  );
}
