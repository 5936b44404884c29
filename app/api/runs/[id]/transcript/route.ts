import { transcriptSlice } from "@/lib/control/pages/gate-records";
import { readingRoute } from "@/lib/control/pages/gate-response";

export const GET = readingRoute((run, query) =>
  transcriptSlice(run, query("node"), Number(query("attempt")), Number(query("offset"))),
);
