import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { isBuilt, libraryFolder, playgroundFolder, sharedFiles } from "./playground-files.ts";

const defaultPort = 8019;
/** The playground shows this. */
const notBuiltYet =
  "it has not been built yet. 'npm start' says when it is ready, and 'npm run build' builds it";

/** Serves the playground on loopback. Without a `port`, any free one does if the usual is taken. */
export async function serve(port: number | undefined): Promise<number> {
  const playground = sirv(playgroundFolder, { dev: true, etag: true });
  const library = sirv(libraryFolder, { dev: true, etag: true });
  // Slides opened from anywhere may embed it. These are the package's own files, and no secret.
  const server = createServer((request, response) =>
    playground(request, response.setHeader("access-control-allow-origin", "*"), () => {
      const original = sharedFiles().get(request.url?.slice(1).split("?")[0] ?? "");
      if (!original) response.writeHead(404).end();
      else if (isBuilt(original))
        library(Object.assign(request, { url: `/${original}` }), response);
      else response.writeHead(503, { "content-type": "text/plain" }).end(notBuiltYet);
    }),
  );
  const listen = (on: number) => once(server.listen(on, "127.0.0.1"), "listening");
  try {
    await listen(port ?? defaultPort).catch((error: unknown) =>
      port === undefined ? listen(0) : Promise.reject(error),
    );
  } catch (error) {
    console.error(`error: cannot serve on port ${port}: ${(error as Error).message}`);
    return 1;
  }
  console.log(`The playground is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return 0;
}
