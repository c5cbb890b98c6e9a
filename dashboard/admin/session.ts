const KEY = "scamcheck-admin-token";
const LINK_PREFIX = "#token=";

const listeners: ((reason?: string) => void)[] = [];

export function currentToken(): string | null {
  return sessionStorage.getItem(KEY);
}

export function isSignedIn(): boolean {
  return currentToken() !== null;
}

/** The listener is given the reason when the server ended the session. */
export function onSessionChange(listener: (reason?: string) => void): void {
  listeners.push(listener);
}

export function signIn(token: string): void {
  sessionStorage.setItem(KEY, token);
  for (const listener of listeners) listener();
}

export function signOut(reason?: string): void {
  sessionStorage.removeItem(KEY);
  for (const listener of listeners) listener(reason);
}

/** Keeps the token of a sign-in link, and takes it out of the address bar. */
export function adoptLinkedToken(): void {
  if (!location.hash.startsWith(LINK_PREFIX)) return;
  // A "+" in a token is itself, not a space.
  const token = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (token) sessionStorage.setItem(KEY, token);
  history.replaceState(null, "", location.pathname);
}
