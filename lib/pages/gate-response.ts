import { isExplained } from "../plan/user-error";

type Read = (run: string, query: (name: string) => string) => Promise<object | string>;
type Route = (request: Request, context: { params: Promise<{ id: string }> }) => Promise<Response>;

/** A route that reads something of a run: text as text, anything else as JSON. */
export function readingRoute(read: Read): Route {
  return async (request, { params }) => {
    const { searchParams } = new URL(request.url);
    const headers = { "cache-control": "no-store" };
    const asText = { ...headers, "content-type": "text/plain; charset=utf-8" };
    try {
      const body = await read((await params).id, (name) => searchParams.get(name) ?? "");
      return typeof body === "string"
        ? new Response(body, { headers: asText })
        : Response.json(body, { headers });
    } catch (error) {
      if (isExplained(error)) return new Response(error.message, { status: 404, headers: asText });
      throw error;
    }
  };
}
