import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

/** Listens on a free loopback port. */
export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server,
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Serves a folder as a plain static host does: under a subpath, with no header but those given. */
export async function serveSite(
  folder = fileURLToPath(new URL("../../../dist/playground", import.meta.url)),
  headers = {},
) {
  const subpath = "/some/course/";
  const files = sirv(folder, { dev: true, etag: true });
  const site = await listen((request, response) => {
    if (request.url === "/blank") return response.setHeader("content-type", "text/html").end("<p>");
    if (!request.url.startsWith(subpath)) return response.writeHead(404).end();
    request.url = request.url.slice(subpath.length - 1);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    files(request, response);
  });
  return { ...site, url: site.origin + subpath };
}
