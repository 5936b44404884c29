import { CURRENT_REPO } from "../../plan/plan";
import { present } from "../shape";
import type { Impl } from "./schema";

/** The repositories of one document, under the names that the plan gives them. */
export class Repos {
  /** Those besides the current one, in the order that they were first named. */
  readonly others: string[] = [];
  /** What the document calls the current one, if it names it at all. */
  readonly currentName: string | undefined;

  constructor(
    impl: Impl,
    /** The name of the current repository's folder. */
    readonly folderName: string | undefined,
  ) {
    const inRows = present(impl.file_ownership).map(({ repo }) => repoName(repo));
    const inChecks = present(impl.quality_gates?.gates).map(({ repo }) => repoName(repo));
    const named = [...inRows, ...inChecks];
    this.currentName =
      soleName(inRows.some(Boolean) ? inRows : inChecks) ??
      named.find((name) => name === folderName);
    // Where every row names one repository, a check for this folder's namesake means another.
    if (this.currentName && named.includes(folderName)) this.folderName = this.currentName;
    named.forEach((name) => this.resolve(name));
  }

  /** The plan's name for a repository that the document names. A new name is remembered. */
  resolve(written: string | undefined): string {
    const name = repoName(written);
    if (!name || this.isCurrent(name)) return CURRENT_REPO;
    if (!this.others.includes(name)) this.others.push(name);
    return name;
  }

  knows(name: string): boolean {
    return this.isCurrent(name) || this.others.includes(name);
  }

  /** The shell variable that holds the repository's merged tree while a check runs. */
  treeVariable(repo: string): string {
    return `$WAVEGATE_TREE_${this.others.indexOf(repo) + 1}`;
  }

  private isCurrent(name: string): boolean {
    return name === this.currentName || name === this.folderName;
  }
}

/** Some documents give a repository's whole path where its name belongs. */
export function repoName(written: string | undefined): string | undefined {
  return written
    ?.trim()
    .split(/[/\\]/)
    .findLast((segment) => !/^\.{0,2}$/.test(segment));
}

export function soleName(names: (string | undefined)[]): string | undefined {
  return new Set(names).size === 1 ? names[0] : undefined;
}
