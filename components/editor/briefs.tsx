import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Outline } from "@/lib/formats/edit/outline";
import { pathLabel, waveTitle } from "@/lib/view/node-names";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Mono } from "../ui/mono";
import { AddAgent } from "./add-agent";
import { TextField } from "./text-field";
import type { Editing } from "./use-revision";

const MOST_WAVES = 100;
const MENU = "h-7 shrink-0 rounded-md bg-surface px-1 text-xs text-muted hover:bg-sunken";

type Agent = Outline["agents"][number];

export function Briefs({ editing }: { editing: Editing }): ReactNode {
  const { agents } = editing.preview.outline;
  const waves = [...new Set(agents.map(({ wave }) => wave))];
  return (
    <>
      {/* One list, so that an agent whose wave changes keeps the keyboard's focus. */}
      <div className="space-y-3">
        {agents.flatMap((agent, index) => [
          agents[index - 1]?.wave !== agent.wave && (
            <h2 key={agent.wave} className="text-xs font-medium text-faint not-first:pt-3">
              {waveTitle(agent.wave)}
            </h2>
          ),
          <Brief key={`agent ${agent.id}`} agent={agent} editing={editing} />,
        ])}
      </div>
      <AddAgent
        name={editing.name}
        waves={waves}
        taken={agents.map(({ id }) => id)}
        onAdd={editing.edit}
      />
    </>
  );
}

function Brief({
  agent: { id, wave, task, files },
  editing,
}: {
  agent: Agent;
  editing: Editing;
}): ReactNode {
  const { agents } = editing.preview.outline;
  const others = agents.filter((other) => other.id !== id);
  const waves = new Set(agents.map((agent) => agent.wave));
  const last = Math.max(...waves);
  // An empty number between two waves is a place too.
  const elsewhere = Array.from(
    { length: Math.min(last, MOST_WAVES) + 1 },
    (_, at) => at + 1,
  ).filter((one) => one !== wave);
  return (
    <Card role="group" aria-label={id} className="space-y-2.5 p-4">
      <div className="-mt-1 flex items-center justify-between gap-3">
        <h3 className="font-semibold wrap-anywhere">{id}</h3>
        {others.length > 0 && (
          <select
            aria-label={`Wave of ${id}`}
            value=""
            disabled={!editing.settled}
            onChange={({ target }) =>
              editing.edit({ kind: "wave", node: id, wave: Number(target.value) })
            }
            className={`${MENU} w-32`}
          >
            <option value="">Change wave…</option>
            {elsewhere.map((one) => (
              <option key={one} value={one}>
                {waveTitle(one)}
                {!waves.has(one) && " (new)"}
              </option>
            ))}
          </select>
        )}
      </div>
      <TextField
        editing={editing}
        field={{ kind: "brief", node: id }}
        label={`Brief of ${id}`}
        placeholder="What to build, in Markdown"
        saved={task}
      />
      <ul className="-mb-1">
        {files.map((file) => (
          <li key={pathLabel(file)} className="flex min-h-8 items-center gap-1">
            <Mono className="mr-auto pr-2 text-muted">{pathLabel(file)}</Mono>
            {others.length > 0 && (
              <select
                aria-label={`Move ${pathLabel(file)} from ${id}`}
                value=""
                // Until the last move is shown, this row may no longer be true.
                disabled={!editing.settled}
                onChange={({ target }) =>
                  editing.edit({ kind: "move", file, from: id, to: target.value })
                }
                className={`${MENU} w-24`}
              >
                <option value="">Move to…</option>
                {others.map((other) => (
                  <option key={other.id} value={other.id}>
                    {other.id} (wave {other.wave})
                  </option>
                ))}
              </select>
            )}
            <Button
              variant="ghost"
              size="icon"
              title="Remove"
              aria-label={`Remove ${pathLabel(file)} (${id})`}
              disabled={!editing.settled}
              onClick={() => editing.edit({ kind: "remove", file, from: id })}
            >
              <X aria-hidden />
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
