import { explained } from "@/lib/pages/action-result";
import { offlineFile } from "@/lib/pages/offline-file";

export const dynamic = "force-dynamic";

export async function GET(request: Request): Promise<Response> {
  const { repo = "", file = "", run } = Object.fromEntries(new URL(request.url).searchParams);
  const result = await explained(() => offlineFile(run ? { run } : { repoDir: repo, file }));
  if ("error" in result) return new Response(result.error, { status: 404 });
  return new Response(result.html, {
    headers: {
      "cache-control": "no-store",
      "content-type": "text/html; charset=utf-8",
      "content-disposition": `attachment; filename="${result.name.replace(/[^\w.-]/g, "_")}"`,
    },
  });
}
