// The built playground, served from a folder of a host that knows nothing of WebAssembly.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const FOLDER = process.env.PLAYGROUND ?? fileURLToPath(new URL("../../../target/playground", import.meta.url));
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Starts a host, and gives the playground's address and a way to end it. */
export async function serve() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace("/play/", "") || "index.html";
    const body = await readFile(join(FOLDER, path)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { home: `http://127.0.0.1:${server.address().port}/play/`, close };
}

/** Where a browser is: in this variable of the environment, or else on the PATH. */
export function locate(program, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert(path, `put ${program} on the PATH, or name it in ${variable}`);
  return path;
}
