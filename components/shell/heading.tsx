import { FileText, FolderGit2, GitBranch } from "lucide-react";
import type { ReactNode } from "react";

interface HeadingProps {
  title: string;
  badge?: ReactNode;
  repo?: string;
  file: string;
  branch?: string;
  /** A row along the lower edge, for tabs. */
  children?: ReactNode;
}

export function Heading({ title, badge, repo, file, branch, children }: HeadingProps): ReactNode {
  const places = [
    { name: "Repository", Icon: FolderGit2, text: repo },
    { name: "Plan file", Icon: FileText, text: file },
    { name: "Result branch", Icon: GitBranch, text: branch },
  ].filter(({ text }) => text);
  return (
    <div className="border-b bg-surface">
      <div className="page pt-5">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
          <h1 className="line-clamp-3 min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">
            {title}
          </h1>
          {badge}
        </div>
        <ul className="mt-1.5 flex flex-wrap gap-x-4 gap-y-1 text-xs text-faint">
          {places.map(({ name, Icon, text }) => (
            <li key={name} title={name} className="flex min-w-0 items-center gap-1.5">
              <Icon size={13} aria-hidden className="shrink-0" />
              <span className="truncate">{text}</span>
            </li>
          ))}
        </ul>
        <div className="mt-2.5 -mb-px flex min-h-2.5 items-center gap-3">{children}</div>
      </div>
    </div>
  );
}
