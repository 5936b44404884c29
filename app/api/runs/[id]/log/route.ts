import { commandLog } from "@/lib/pages/gate-records";
import { readingRoute } from "@/lib/pages/gate-response";

export const GET = readingRoute((run, query) => commandLog(run, query("name")));
