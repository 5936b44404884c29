import { useMemo, useState, type ReactNode } from "react";
import type { Overlap } from "@/lib/plan/overlap";
import type { Plan } from "@/lib/plan/plan";
import { plural } from "@/lib/view/format";
import { titleOf } from "@/lib/view/node-names";
import { filterOwnership, ownershipOf, type Owner } from "@/lib/view/ownership";
import { Card } from "../ui/card";
import { NodeChip } from "../ui/node-chip";

interface OwnershipProps {
  plan: Plan;
  overlaps: Overlap[];
  onSelect: (id: string) => void;
}

const MAX_ROWS = 300;

export function Ownership({ plan, overlaps, onSelect }: OwnershipProps): ReactNode {
  const matrix = useMemo(() => ownershipOf(plan, overlaps), [plan, overlaps]);
  const [filter, setFilter] = useState({ text: "", owner: "" });
  const rows = filterOwnership(matrix, filter);

  const chip = ({ id, title, action, contested }: Owner, index: number): ReactNode => (
    <span key={index} className="inline-flex items-center gap-1.5 text-2xs text-faint">
      <NodeChip
        alarming={contested}
        className={contested ? undefined : "text-ink"}
        onClick={() => onSelect(id)}
      >
        {title}
      </NodeChip>
      {contested ? <span className="text-danger">overlap</span> : action !== "modify" && action}
    </span>
  );

  return (
    <Card className="overflow-hidden">
      <div className="flex flex-wrap items-center gap-2 border-b p-2.5">
        <input
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          className="field w-56 min-w-0 max-sm:flex-1"
          value={filter.text}
          onChange={({ target }) => setFilter({ ...filter, text: target.value })}
        />
        <select
          aria-label="Filter by owner"
          className="field max-w-40"
          value={filter.owner}
          onChange={({ target }) => setFilter({ ...filter, owner: target.value })}
        >
          <option value="">Every owner</option>
          {plan.nodes
            .filter(({ owns }) => owns.length > 0)
            .map((node, index) => (
              <option key={index} value={node.id}>
                {titleOf(node)}
              </option>
            ))}
        </select>
        <output className="ml-auto pr-1.5 text-xs text-faint">
          {rows.length > MAX_ROWS && `The first ${MAX_ROWS} of `}
          {plural(rows.length, "path")}
        </output>
      </div>
      <div tabIndex={0} className="max-h-[30rem] overflow-auto -outline-offset-2">
        <table aria-label="Files by wave and owner" className="w-full text-left whitespace-nowrap">
          <thead className="sticky top-0 bg-sunken text-xs text-faint">
            <tr>
              {["Path", ...matrix.columns].map((column) => (
                <th key={column} scope="col" className="px-4 py-2 font-medium">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody className="divide-y">
            {rows.slice(0, MAX_ROWS).map(({ path, cells }) => {
              const name = path.replace(/\/$/, "").lastIndexOf("/") + 1;
              return (
                <tr key={path} className="hover:bg-canvas">
                  <th scope="row" className="w-1/3 px-4 py-2 font-mono text-xs font-normal">
                    <span className="text-faint">{path.slice(0, name)}</span>
                    {path.slice(name)}
                  </th>
                  {cells.map((owners, column) => (
                    <td key={column} className="space-x-2 border-l px-4">
                      {owners.map(chip)}
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
