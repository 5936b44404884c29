import { commandLog } from "@/lib/control/pages/gate-records";
import { readingRoute } from "@/lib/control/pages/gate-response";

export const GET = readingRoute((run, query) => commandLog(run, query("name")));
