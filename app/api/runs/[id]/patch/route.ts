import { filePatch } from "@/lib/control/pages/gate-files";
import { readingRoute } from "@/lib/control/pages/gate-response";

export const GET = readingRoute((run, query) =>
  filePatch(run, {
    repo: query("repo"),
    from: query("from"),
    to: query("to"),
    path: query("path"),
    oldPath: query("oldPath"),
    context: Number(query("context")),
  }),
);
