import type { ReactNode } from "react";
import { pathLabel } from "@/lib/view/node-names";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { Mono } from "../ui/mono";
import { TextField } from "./text-field";
import type { Editing } from "./use-revision";

export function Contracts({ editing }: { editing: Editing }): ReactNode {
  const { contracts, scaffolds } = editing.preview.outline;
  return (
    <div className="space-y-3">
      {contracts.map(({ name, location, description, definition }, index) => (
        <Card key={index} className="space-y-2.5 p-4">
          <div className="flex flex-wrap items-baseline justify-between gap-x-4">
            <h3 className="font-semibold wrap-anywhere">{name || "Unnamed contract"}</h3>
            <Mono className="text-faint">{location}</Mono>
          </div>
          <TextField
            editing={editing}
            field={{ kind: "contract", index, field: "description" }}
            label={`Description of ${name}`}
            placeholder="What it promises"
            saved={description}
          />
          <TextField
            code
            editing={editing}
            field={{ kind: "contract", index, field: "definition" }}
            label={`Definition of ${name}`}
            saved={definition}
          />
          {scaffolds.some(({ path, contents }) => path === location && contents) && (
            <p className="text-xs text-faint">
              Its scaffold, below, is written as given. Keep the two in step.
            </p>
          )}
        </Card>
      ))}
      {scaffolds.map((scaffold, index) => (
        <Card key={index} className="space-y-2.5 p-4">
          <div className="flex items-center justify-between gap-4">
            <h3>
              <Mono className="font-semibold">{pathLabel(scaffold)}</Mono>
            </h3>
            <Badge tone="info">Scaffold</Badge>
          </div>
          <TextField
            code
            editing={editing}
            field={{ kind: "scaffold", index }}
            label={`Contents of ${pathLabel(scaffold)}`}
            placeholder="Left empty, it is written from the contracts."
            saved={scaffold.contents}
          />
        </Card>
      ))}
    </div>
  );
}
