const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** `written` as an address that messages and secrets may be sent to: HTTPS, or HTTP on this machine. */
export function confidentialUrl(written: string): URL | undefined {
  let url: URL;
  try {
    url = new URL(written);
  } catch {
    return undefined;
  }
  return url.protocol === "https:" || (url.protocol === "http:" && LOOPBACK_HOST.test(url.hostname)) ? url : undefined;
}
