import { filePatchText } from "@/lib/control/pages/gate-files";
import { readingRoute } from "@/lib/control/pages/gate-response";

export const GET = readingRoute(filePatchText);
