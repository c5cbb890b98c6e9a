import type { ExportPage } from "../../src/api/feedback.ts";
import type { ModelList, PromoteRequest } from "../../src/api/models.ts";
import { errorSchema } from "../../src/api/service.ts";
import { ScamcheckError, type ErrorCode } from "../../src/errors.ts";
import { parseReport, type Report } from "../../src/evaluation/report.ts";
import type { Example } from "../../src/message.ts";
import { decodeModel } from "../../src/model/load.ts";
import type { Model } from "../../src/model/file/types.ts";
import type { Trained } from "../../src/training/job.ts";
import { confidentialUrl } from "../../src/gateways/address.ts";
import { printable } from "../output/terminal.ts";
import { readLocalSettings } from "../worker/settings.ts";

const TIMEOUT_MS = 120_000;

/** The admin API of a running Scamcheck. */
export interface Deployment {
  origin: string;
  token: string;
}

export const URL_OPTION = ["--url <address>", "the running deployment; its token is read from ADMIN_TOKEN"] as const;

export function deploymentAt(url: string): Deployment {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol)) {
    throw new ScamcheckError("bad-url", "--url must be a web address, such as https://scamcheck.example.workers.dev.");
  }
  if (!confidentialUrl(url)) {
    throw new ScamcheckError("bad-url", "--url must start with https://, or the admin token would travel unencrypted.");
  }
  const token = readLocalSettings().ADMIN_TOKEN?.trim();
  if (!token) throw new ScamcheckError("no-token", "Set ADMIN_TOKEN to the deployment's admin token.");
  return { origin: address.origin, token };
}

export async function send({ origin, token }: Deployment, path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(`${origin}/api/v1/admin${path}`, {
    ...init,
    // Training between two requests blocks this process, so a kept connection could be closed unnoticed.
    headers: { ...init.headers, Authorization: `Bearer ${token}`, Connection: "close" },
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => {
    throw new ScamcheckError("unreachable", `${origin} does not answer; check --url and that the service is running.`);
  });
  if (response.ok && !response.headers.get("Content-Type")?.startsWith("text/html")) return response;
  const failure = errorSchema.safeParse(await response.json().catch(() => null)).data?.error;
  if (failure) throw new ScamcheckError(failure.code as ErrorCode, printable(failure.message));
  throw new ScamcheckError(
    "not-scamcheck",
    `${origin} answered with status ${response.status}, and not as Scamcheck does.`,
  );
}

export function withJson(body: object, method = "POST"): RequestInit {
  return { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}

export async function ask<Answer>(deployment: Deployment, path: string, init?: RequestInit): Promise<Answer> {
  return (await (await send(deployment, path, init)).json()) as Answer;
}

export function listModels(deployment: Deployment): Promise<ModelList> {
  return ask(deployment, "/models");
}

export async function downloadModel(deployment: Deployment, id: string): Promise<Model> {
  return decodeModel(await (await send(deployment, `/models/${id}/model.bin`)).arrayBuffer());
}

export async function downloadReport(deployment: Deployment, id: string): Promise<Report> {
  return parseReport(await ask(deployment, `/models/${id}/report.json`));
}

export async function uploadModel(deployment: Deployment, { model, report }: Trained, note: string): Promise<void> {
  const body = new FormData();
  body.set("model", new Blob([model]), "model.bin");
  body.set("report", new Blob([JSON.stringify(report)]), "report.json");
  body.set("note", note);
  await ask(deployment, "/models", { method: "POST", body });
}

export function promoteModel(deployment: Deployment, id: string, request: PromoteRequest): Promise<ModelList> {
  return ask(deployment, `/models/${id}/promote`, withJson(request));
}

export function rollBack(deployment: Deployment): Promise<ModelList> {
  return ask(deployment, "/models/rollback", { method: "POST" });
}

export async function acceptedExamples(deployment: Deployment): Promise<Example[]> {
  const examples: Example[] = [];
  for (let after: number | null = 0; after !== null;) {
    const page: ExportPage = await ask(deployment, `/feedback/export?after=${after}`);
    examples.push(...page.examples);
    after = page.next;
  }
  return examples;
}
