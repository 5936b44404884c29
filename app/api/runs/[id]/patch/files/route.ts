import { nodeFiles } from "@/lib/pages/gate-files";
import { readingRoute } from "@/lib/pages/gate-response";

export const GET = readingRoute((run, query) => nodeFiles(run, query("node")));
