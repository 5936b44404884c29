"use client";

import { FolderGit2, FolderMinus, Settings } from "lucide-react";
import { useState, type ReactNode } from "react";
import { settingsUrl } from "@/lib/view/urls";
import { ActionButton } from "../ui/action-button";
import { Button } from "../ui/button";
import { ButtonLink } from "../ui/link";
import { useAction, type Action } from "../ui/use-action";
import { useHydrated } from "../ui/use-hydrated";

type OnFolder = (dir: string) => ReturnType<Action>;

export function RepositoryTools({
  dir,
  name,
  forget,
}: {
  dir: string;
  name: string;
  forget: OnFolder;
}): ReactNode {
  return (
    <>
      <ActionButton
        variant="ghost"
        size="sm"
        aria-label={`Forget ${name}`}
        title="Take it off this page. Its files and runs stay."
        action={() => forget(dir)}
      >
        <FolderMinus aria-hidden />
        <span className="max-sm:hidden">Forget</span>
      </ActionButton>
      <ButtonLink href={settingsUrl(dir)} variant="ghost" size="sm">
        <Settings aria-hidden />
        <span className="max-sm:sr-only">Settings</span>
      </ButtonLink>
    </>
  );
}

export function OpenRepository({ open }: { open: OnFolder }): ReactNode {
  const [folder, setFolder] = useState("");
  const [pending, perform] = useAction();
  const hydrated = useHydrated();
  return (
    <form
      className="flex flex-wrap items-center gap-2.5 rounded-xl border border-dashed border-line-strong px-4 py-3"
      onSubmit={(event) => {
        event.preventDefault();
        perform(
          () => open(folder),
          () => setFolder(""),
        );
      }}
    >
      <FolderGit2 size={15} aria-hidden className="text-faint" />
      <label htmlFor="repository-folder" className="font-medium">
        Open a repository
      </label>
      <input
        id="repository-folder"
        placeholder="~/code/project"
        spellCheck={false}
        readOnly={!hydrated}
        value={folder}
        onChange={({ target }) => setFolder(target.value)}
        className="field min-w-0 flex-1 basis-48 font-mono text-xs! sm:ml-auto sm:max-w-md"
      />
      <Button type="submit" disabled={pending || folder.trim() === ""}>
        Open
      </Button>
    </form>
  );
}
