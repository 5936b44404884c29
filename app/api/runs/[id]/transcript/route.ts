import { transcriptSlice } from "@/lib/pages/gate-records";
import { readingRoute } from "@/lib/pages/gate-response";

export const GET = readingRoute((run, query) =>
  transcriptSlice(run, query("node"), Number(query("attempt")), Number(query("offset"))),
);
