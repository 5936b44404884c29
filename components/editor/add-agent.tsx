import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { PlanEdit } from "@/lib/formats/edit/plan-edit";
import { waveTitle } from "@/lib/view/node-names";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { useStored } from "../ui/use-stored";

interface AddAgentProps {
  /** Under which the form is kept while it is being filled in. */
  name: string;
  waves: number[];
  /** The names that are in use. */
  taken: string[];
  onAdd(edit: PlanEdit): void;
}

const BLANK = { id: "", wave: "", task: "", files: "" };

export function AddAgent({ name, waves, taken, onAdd }: AddAgentProps): ReactNode {
  const [form, setForm] = useStored<typeof BLANK | null>(`new-agent:${name}`, null);
  const newWave = Math.max(0, ...waves) + 1;
  if (!form) {
    return (
      <Button onClick={() => setForm({ ...BLANK, wave: String(newWave) })}>
        <Plus aria-hidden />
        Add an agent or a wave
      </Button>
    );
  }

  const id = form.id.trim();
  const files = form.files.split("\n").flatMap((line) => line.trim() || []);
  const bound = (key: keyof typeof BLANK) => ({
    value: form[key],
    onChange: ({ target }: { target: { value: string } }) =>
      setForm({ ...form, [key]: target.value }),
  });
  const add = (): void => {
    onAdd({ kind: "agent", id, wave: Number(form.wave), task: form.task, files });
    setForm(null);
  };
  return (
    <Card role="group" aria-label="New agent" className="grid grid-cols-2 gap-3 p-4">
      <Labelled label="Name">
        <input autoFocus={!form.id && !form.task} className="field w-full" {...bound("id")} />
      </Labelled>
      <Labelled label="Wave">
        <select className="field w-full" {...bound("wave")}>
          {[...new Set([...waves, Number(form.wave), newWave])].map((wave) => (
            <option key={wave} value={wave}>
              {waveTitle(wave)}
              {!waves.includes(wave) && " (new)"}
            </option>
          ))}
        </select>
      </Labelled>
      <Labelled wide label="Brief">
        <textarea rows={3} className="field block w-full py-2" {...bound("task")} />
      </Labelled>
      <Labelled wide label="Files, one on each line">
        <textarea
          rows={2}
          spellCheck={false}
          className="field block w-full py-2 font-mono text-xs!"
          {...bound("files")}
        />
      </Labelled>
      <div className="col-span-2 flex items-center gap-2">
        <p role="status" className="mr-auto text-xs text-danger">
          {taken.includes(id) && "Another agent has that name."}
        </p>
        <Button variant="ghost" onClick={() => setForm(null)}>
          Cancel
        </Button>
        <Button disabled={!id || taken.includes(id) || files.length === 0} onClick={add}>
          Add to the plan
        </Button>
      </div>
    </Card>
  );
}

function Labelled({
  label,
  wide,
  children,
}: {
  label: string;
  wide?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <label className={wide ? "col-span-2" : undefined}>
      <span className="mb-1 block text-xs font-medium">{label}</span>
      {children}
    </label>
  );
}
