import { runEvents } from "@/lib/pages/run-events";

export const dynamic = "force-dynamic";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const stream = await runEvents((await params).id, request.signal);
  if (!stream) return new Response("There is no such run.", { status: 404 });
  return new Response(stream, {
    headers: { "content-type": "text/event-stream", "cache-control": "no-store" },
  });
}
