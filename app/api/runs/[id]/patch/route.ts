import { filePatch } from "@/lib/pages/gate-files";
import { readingRoute } from "@/lib/pages/gate-response";

export const GET = readingRoute(filePatch);
