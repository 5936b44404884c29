import * as z from "zod";
import { readLines } from "../../process/lines";
import type { Run } from "../backend";
import { failure } from "../dispatch";
import { parseJson } from "../json";
import { launch, NOT_FOUND } from "../launch";
import { questionSchema } from "../turns";
import { Inbox } from "./inbox";

/** Far more than a transcript keeps, so that a call with a large input still counts. */
const MAX_LINE = 1_000_000;

const amount = z.number().nonnegative().optional().catch(undefined);
const lineSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("call"),
    name: z.string().catch("call"),
    input: z.unknown().optional(),
  }),
  z.object({ type: z.literal("usage"), usd: amount, tokens: amount }),
  questionSchema,
]);

/** Any program, which tells of its own calls and spend on standard output. */
export const run: Run = async (dispatch, monitor, conversation) => {
  const { command } = dispatch.worker;
  if (!command) return { end: failure("missing", "The command worker needs --command.") };

  const inbox = new Inbox(dispatch.scratchDir);
  conversation.whenMessaged(() => conversation.take().forEach((message) => inbox.append(message)));

  const onLine = (text: string, omitted: number): void => {
    const line = /^\s*\{/.test(text) ? lineSchema.safeParse(parseJson(text)).data : undefined;
    if (!line) return monitor.emit({ type: "text", text, stream: "stdout" }, omitted);
    if (line.type === "usage") return monitor.add(line);
    if (line.type === "question")
      return void conversation.ask(line.text).then((answer) => inbox.append(answer));
    const id = String((monitor.usage.calls ?? 0) + 1);
    const input = JSON.stringify(line.input) ?? "";
    monitor.emit({ type: "call", id, name: line.name, input, edits: [] });
    monitor.add({ calls: 1 });
  };

  const env = { WAVEGATE_INBOX: inbox.file };
  const program = launch(dispatch, monitor, { command, env, input: dispatch.brief });
  const [{ code, lastWords }] = await Promise.all([
    program.exit.finally(() => inbox.close()),
    readLines(program.stdout, MAX_LINE, onLine),
  ]);
  // A program may exit with 0 on being told to end.
  if (code === 0) return { end: { kind: monitor.signal.aborted ? "stopped" : "finished" } };
  const message = `Its command exited with ${code}. ${lastWords}`.trim();
  return { end: failure(code === NOT_FOUND ? "missing" : "task", message) };
};
