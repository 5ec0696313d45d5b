import type { Route } from "../http/route.ts";
import { MusterError, quote } from "../model/errors.ts";
import { pageFile } from "./files.ts";
import { consoleRoutes } from "./routes.ts";

/** Answers a GET under /console. `call` takes a route through the API's own checks. */
export async function serveConsole(
  path: string,
  local: boolean,
  call: (route: Route) => Promise<Response>,
): Promise<Response> {
  const route = consoleRoutes.find(({ at }) => at === `GET ${path}`);
  const response = await (route ? call(route) : pageFile(path, local));
  if (!response) throw new MusterError("not_found", `The console has no ${quote(path)}.`);
  return response;
}
