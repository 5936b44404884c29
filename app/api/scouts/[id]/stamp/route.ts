import { scoutStamp } from "@/lib/pages/scout-page";

export const dynamic = "force-dynamic";

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const stamp = await scoutStamp((await params).id);
  return new Response(stamp, { headers: { "cache-control": "no-store" } });
}
