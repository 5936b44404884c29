import { homeStamp } from "@/lib/pages/home-page";
import { planStamp } from "@/lib/pages/plan-page";

export const dynamic = "force-dynamic";

export async function GET(request: Request): Promise<Response> {
  const { repo, file } = Object.fromEntries(new URL(request.url).searchParams);
  const stamp = repo && file ? await planStamp(repo, file) : await homeStamp();
  return new Response(stamp, { headers: { "cache-control": "no-store" } });
}
