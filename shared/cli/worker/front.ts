// The runtime is made for development: it believes headers that name the caller, and has routes of its own. So `serve`
// keeps it on a private port, behind this server.
import { once } from "node:events";
import {
  Agent,
  createServer,
  request,
  type IncomingMessage,
  type OutgoingHttpHeaders,
  type ServerResponse,
} from "node:http";
import { isIP, type AddressInfo } from "node:net";
import type { ErrorResponse } from "../../src/api/service.ts";
import { ScamcheckError, type ErrorCode } from "../../src/errors.ts";
import { confidentialUrl } from "../../src/gateways/address.ts";
import { watchForErasure } from "./scrub.ts";

/** The runtime closes a connection that has been idle for five seconds, which would drop a request sent just then. */
const RUNTIME_IDLE_MS = 2_000;
/** Longer than proxies keep theirs, for the same reason. */
const CALLER_IDLE_MS = 75_000;
const HOP_HEADERS = /^(?:connection|keep-alive|upgrade|expect)$/;
const EMAIL_TRIAL = "/cdn-cgi/handler/email";

export interface FrontOptions {
  host: string;
  /** 0 picks a free one. */
  port: number;
  /** Believe the caller's address that a proxy gives. */
  trustProxy?: boolean;
}

export interface Front {
  /** With no slash at the end. */
  url: string;
  isLoopback: boolean;
  /** Passes requests on to the runtime at `url`; until then they wait. `erased` runs before an erasure is confirmed. */
  open(url: string, erased: () => void): void;
  close(): void;
}

function callerOf({ headers, socket }: IncomingMessage, trustProxy?: boolean): string {
  // A proxy adds its caller at the end. What stands before that came from the caller.
  const named = String(headers["x-forwarded-for"] ?? headers["cf-connecting-ip"])
    .split(",")
    .at(-1)!
    .trim();
  return trustProxy && isIP(named) ? named : (socket.remoteAddress ?? "unknown");
}

function headersFor(incoming: IncomingMessage, trustProxy?: boolean): OutgoingHttpHeaders {
  const kept = Object.entries(incoming.headers).filter(([name]) => !name.startsWith("mf-") && !HOP_HEADERS.test(name));
  return {
    ...Object.fromEntries(kept),
    "cf-connecting-ip": callerOf(incoming, trustProxy),
    "mf-disable-pretty-error": "true",
  };
}

/** Of the runtime's own routes only the trial of e-mail is offered, and only to callers on this machine. */
function isOffered({ url = "", headers }: IncomingMessage, isPrivate: boolean): boolean {
  const address = `http://${headers.host ?? "localhost"}${url}`;
  if (!url.startsWith("/") || /[/\\?#]/.test(headers.host ?? "") || !URL.canParse(address)) return false;
  const { pathname } = new URL(address);
  return !pathname.startsWith("/cdn-cgi/") || (pathname === EMAIL_TRIAL && isPrivate && !headers["x-forwarded-for"]);
}

function refuse(response: ServerResponse, status: number, code: ErrorCode, message: string): void {
  response.writeHead(status, { "Content-Type": "application/json" });
  response.end(JSON.stringify({ error: { code, message } } satisfies ErrorResponse));
}

export async function startFront({ host, port, trustProxy }: FrontOptions): Promise<Front> {
  const server = createServer({ keepAliveTimeout: CALLER_IDLE_MS }).listen(port, host);
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw code === "EADDRINUSE" || code === "EACCES"
      ? new ScamcheckError("port-busy", `Port ${port} is in use or not allowed; choose another with --port.`)
      : new ScamcheckError("bad-option", `${host} is not an address of this machine; choose another with --host.`);
  });
  const bound = server.address() as AddressInfo;
  const url = `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`;
  const isLoopback = confidentialUrl(url) !== undefined;

  const agent = new Agent({ keepAlive: true, timeout: RUNTIME_IDLE_MS });
  let open: Front["open"];
  const opened = new Promise<{ runtime: URL; erased: () => void }>((resolve) => {
    open = (runtime, erased) => resolve({ runtime: new URL(runtime), erased });
  });

  server.on("request", async (incoming, response) => {
    if (!isOffered(incoming, isLoopback && !trustProxy))
      return refuse(response, 404, "not-found", "There is nothing at this address.");
    const { runtime, erased } = await opened;
    if (incoming.socket.destroyed) return;
    const { method, url: path } = incoming;
    const mayHaveErased = watchForErasure(incoming);
    const outgoing = request({
      agent,
      host: runtime.hostname,
      port: runtime.port,
      method,
      path,
      headers: headersFor(incoming, trustProxy),
    });
    response.on("close", () => {
      if (!response.writableFinished || !outgoing.writableFinished) outgoing.destroy();
      incoming.unpipe().resume();
    });
    outgoing.on("error", () => {
      if (!response.headersSent)
        refuse(response, 503, "server-failed", "The server is not answering; try again shortly.");
    });
    outgoing.on("response", (answer) => {
      answer.on("error", () => response.destroy());
      if (answer.statusCode! < 300 && mayHaveErased()) erased();
      const headers = Object.entries(answer.headers).filter(([name]) => !HOP_HEADERS.test(name));
      answer.pipe(response.writeHead(answer.statusCode!, Object.fromEntries(headers)));
    });
    incoming.pipe(outgoing);
  });

  return {
    url,
    isLoopback,
    open: open!,
    close: () => server.close().closeAllConnections(),
  };
}
