import type { CheckResponse } from "../../shared/src/api/check.ts";
import type { Label } from "../../shared/src/message.ts";
import { Problem, type ProblemKind } from "./problem.ts";

/** Typed or pasted text, or an .eml file. */
export type Submission = string | File;

const TIMEOUT_MS = 60_000;

async function post(path: string, type: string, body: BodyInit): Promise<Response> {
  try {
    const init = { method: "POST", headers: { "Content-Type": type }, body, signal: AbortSignal.timeout(TIMEOUT_MS) };
    return await fetch(`/api/v1/${path}`, init);
  } catch {
    throw new Problem("offline");
  }
}

function refusalOfCheck(status: number, isFile: boolean): ProblemKind {
  if (status === 429) return "rateLimited";
  if (status === 413) return isFile ? "emailTooLarge" : "tooLong";
  // The page's own fields are always valid, so a bad request means an e-mail that cannot be parsed.
  return status === 400 ? "emailUnreadable" : "server";
}

/** The length is left to the server: the source of an e-mail may be longer than a text. */
export async function requestCheck(submission: Submission): Promise<CheckResponse> {
  const isFile = submission instanceof File;
  const response = await (isFile
    ? post("check", "message/rfc822", submission)
    : post("check", "application/json", JSON.stringify({ text: submission })));
  if (!response.ok) throw new Problem(refusalOfCheck(response.status, isFile));
  return (await response.json()) as CheckResponse;
}

export async function sendFeedback(submission: Submission, label: Label): Promise<void> {
  const text = submission instanceof File ? await submission.text() : submission;
  const response = await post("feedback", "application/json", JSON.stringify({ text, label }));
  if (response.ok) return;
  if (response.status === 413) throw new Problem("feedbackTooLarge");
  throw new Problem(response.status === 429 ? "feedbackLimit" : "feedbackFailed");
}
