import { explained } from "@/lib/pages/action-result";
import { exportRun } from "@/lib/pages/export";

const HEADERS = { "cache-control": "no-store", "content-type": "text/plain; charset=utf-8" };

export async function GET(
  _request: Request,
  { params }: { params: Promise<{ id: string }> },
): Promise<Response> {
  const { id } = await params;
  const result = await explained(() => exportRun(id));
  if ("error" in result) return new Response(result.error, { status: 404, headers: HEADERS });
  return new Response(result.text, {
    headers: { ...HEADERS, "content-disposition": `attachment; filename="${result.name}"` },
  });
}
