import { SCAFFOLD_STEP } from "../../plan/gates";
import type { Scope } from "../../plan/plan";
import { normalisePath } from "../../plan/scope";
import type { Findings } from "../findings";
import { soundScopes } from "../graph-rules";
import { stated } from "../reading";
import { entriesOf, present } from "../shape";
import type { Repos } from "./repos";
import type { Impl } from "./schema";

export interface Row {
  /** The id of the node that owns the file. */
  owner: string;
  wave?: number;
  scope: Scope;
  dependsOn: string[];
}

/** The `file_ownership` table, by owner and by file. */
export class OwnershipTable {
  private readonly byOwner = new Map<string, Row[]>();
  private readonly byPath = new Map<string, Row[]>();
  private readonly scaffoldOwners = new Set<string>();

  constructor(impl: Impl, repos: Repos, findings: Findings) {
    const agents = new Set(
      present(impl.waves).flatMap((wave) => present(wave.agents).map(({ id }) => id)),
    );
    for (const [index, { file, agent, wave, action, repo, depends_on }] of entriesOf(
      impl.file_ownership,
    )) {
      if (file === undefined || agent === undefined) continue;
      const line = findings.lineOf(["file_ownership", index]);
      const scope = stated<Scope>({
        repo: repos.resolve(repo),
        path: file,
        syntax: "path",
        action,
        line,
      });
      const isScaffold = wave === 0 || (!agents.has(agent) && this.isScaffoldOwner(agent));
      if (isScaffold) this.scaffoldOwners.add(agent);
      else if (!agents.has(agent)) {
        const message = `file_ownership gives ${file} to ${agent}, who is in no wave, so nobody will write it.`;
        findings.warn(
          "OWNER-UNKNOWN",
          { line },
          message,
          `Add ${agent} to a wave, or give the file to another agent.`,
        );
        soundScopes(agent, [scope], findings);
      }
      const row = {
        owner: isScaffold ? SCAFFOLD_STEP : agent,
        wave,
        scope,
        dependsOn: present(depends_on),
      };
      append(this.byOwner, row.owner, row);
      append(this.byPath, normalisePath(file), row);
    }
  }

  rowsOf(owner: string): Row[] {
    return this.byOwner.get(owner) ?? [];
  }

  ownersOf(path: string): string[] {
    return (this.byPath.get(normalisePath(path)) ?? []).map(({ owner }) => owner);
  }

  /** The repository of the first row that names the file. */
  repoOf(path: string): string | undefined {
    return this.byPath.get(normalisePath(path))?.[0]?.scope.repo;
  }

  isScaffoldOwner(name: string): boolean {
    return this.scaffoldOwners.has(name) || /^scaffolds?$/i.test(name);
  }
}

function append(index: Map<string, Row[]>, key: string, row: Row): void {
  if (!index.get(key)?.push(row)) index.set(key, [row]);
}
