import { nodeFiles } from "@/lib/control/pages/gate-files";
import { readingRoute } from "@/lib/control/pages/gate-response";

export const GET = readingRoute((run, query) => nodeFiles(run, query("node")));
