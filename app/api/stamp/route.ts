import { homeStamp } from "@/lib/pages/home-page";
import { choicesStamp, planStamp } from "@/lib/pages/plan-page";

export const dynamic = "force-dynamic";

export async function GET(request: Request): Promise<Response> {
  const { repo, file } = Object.fromEntries(new URL(request.url).searchParams);
  const stamp = await (!repo ? homeStamp() : file ? planStamp(repo, file) : choicesStamp(repo));
  return new Response(stamp, { headers: { "cache-control": "no-store" } });
}
