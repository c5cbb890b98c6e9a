/** A failure the user can act on: a stable code for programs, and one plain sentence for people. */
export class ScamcheckError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.name = "ScamcheckError";
    this.code = code;
  }
}
