import { readingRoute } from "@/lib/pages/gate-response";
import { previewOf } from "@/lib/pages/hands-on";

export const GET = readingRoute(previewOf);
