import * as z from "zod";
import { bullets, paragraphs } from "../../text/markdown";
import type { Findings } from "../findings";
import { entriesOf, nameSchema, present, readShape, type Salvaged } from "../shape";
import { limitNodes } from "../source/limits";
import { isRecord, partOf, type Path } from "../source/source";
import type { Task, WrittenList } from "./task";

const stepSchema = z.looseObject({
  id: nameSchema,
  title: z.string(),
  description: z.string().optional(),
  details: z.string().optional(),
  testStrategy: z.string().optional(),
  status: z.string().optional(),
});
const taskSchema = stepSchema.extend({
  dependencies: z.array(nameSchema).optional(),
  subtasks: z.array(stepSchema.partial()).optional(),
});
const listSchema = z.looseObject({ tasks: z.array(taskSchema) });

export function isClosed(status: unknown): boolean {
  return status === "done" || status === "cancelled";
}

/** Where a Task Master file keeps the list that Wavegate runs; undefined for any other file. */
export function tasksPath(file: unknown): Path | undefined {
  if (!isRecord(file) || "sprint_name" in file) return undefined;
  const isEntry = (task: unknown): boolean => isRecord(task) && "id" in task && !("name" in task);
  const holds = (list: unknown): boolean =>
    isRecord(list) && Array.isArray(list.tasks) && list.tasks.some(isEntry);
  if (holds(file)) return ["tasks"];
  const tag = ["master", ...Object.keys(file)].find((key) => holds(file[key]));
  return tag === undefined ? undefined : [tag, "tasks"];
}

export function readTaskMaster(findings: Findings): WrittenList {
  const path = tasksPath(findings.source.value) ?? [];
  const tag = path.length > 1 ? String(path[0]) : undefined;
  limitNodes((partOf(findings.source, path).value as unknown[]).length);
  const schema = tag === undefined ? listSchema : z.looseObject({ [tag]: listSchema });
  const file: Record<string, unknown> = readShape(schema, findings, { nodeAt: () => undefined });
  const list = (tag === undefined ? file : file[tag]) as Salvaged<z.output<typeof listSchema>>;

  const tags = Object.keys(findings.source.value as object).filter((key) => key !== tag);
  if (tag !== undefined && tags.length > 0) {
    const message = `Only the tag ${tag} is run, and not ${tags.join(", ")}.`;
    findings.warn("OTHER-TAGS", { path }, message, "To run another, save it as a file of its own.");
  }
  const tasks = entriesOf(list.tasks).map(([index, task]): Task => ({
    id: task.id ?? "",
    title: task.title ?? "",
    line: findings.lineOf([...path, index]),
    done: isClosed(task.status),
    files: [],
    text: describe(task),
    section: { key: "", name: "tasks" },
    // "3.2" is a step of the task 3.
    dependsOn: present(task.dependencies)
      .map((id) => id.replace(/\..*/, ""))
      .filter((id) => id !== task.id),
    boxes: [],
  }));
  return { tasks, context: "", exactDependencies: true };
}

function describe(task: Salvaged<z.output<typeof taskSchema>>): string {
  const body = ({
    description,
    details,
    testStrategy,
  }: Salvaged<z.output<typeof stepSchema>>): string =>
    paragraphs(description, details, testStrategy && `How to test it: ${testStrategy}`);
  const steps = present(task.subtasks).map((step) =>
    paragraphs(`[${isClosed(step.status) ? "x" : " "}] ${step.title ?? ""}`, body(step)),
  );
  return paragraphs(`### Task ${task.id}: ${task.title}`, body(task), bullets(steps));
}
