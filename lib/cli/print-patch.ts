import { once } from "node:events";
import { StringDecoder } from "node:string_decoder";
import { inert } from "../text/inert";
import { jsonText } from "./output";

/** Holds one piece at a time. With `json`, the patch is the last key of that object. */
export async function printPatch(
  patch: AsyncGenerator<Buffer>,
  json: object | null,
): Promise<void> {
  const write = async (piece: string | Buffer): Promise<void> => {
    if (!process.stdout.write(piece)) await once(process.stdout, "drain");
  };
  const decoder = new StringDecoder();
  const shown = (piece: Buffer): string | Buffer => {
    if (json) return jsonText(decoder.write(piece)).slice(1, -1);
    // Into a file or a pipe it stays exact, so that it can be applied.
    return process.stdout.isTTY ? inert(decoder.write(piece)) : piece;
  };

  // Before anything is printed, so that a refusal is the only output.
  let next = await patch.next();
  const closing = '"\n}';
  if (json) await write(jsonText({ ...json, patch: "" }).slice(0, -closing.length));
  for (; !next.done; next = await patch.next()) await write(shown(next.value));
  if (json) await write(`${closing}\n`);
}
