import { Argument, type Command } from "commander";
import { GATEWAY_SECRETS, WEBHOOKS, type GatewayName, type WebhookName } from "../../src/api/gateway-settings.ts";
import { ACTION_HEADER, VERDICT_HEADER } from "../../src/api/gateways.ts";
import { errorSchema } from "../../src/api/service.ts";
import { ScamcheckError } from "../../src/errors.ts";
import { confidentialUrl } from "../../src/gateways/address.ts";
import { credentialOf, type Credential } from "../../src/gateways/credentials.ts";
import { applePayload, samplePayload, type SampleText } from "../../src/gateways/samples.ts";
import { newTelnyxTestKeys, signRequest, type SignedRequest } from "../../src/gateways/sign.ts";
import { note, printable } from "../output/terminal.ts";
import { readLocalSettings } from "../worker/settings.ts";

const TIMEOUT_MS = 30_000;
const TELNYX_TEST_KEY = "TELNYX_TEST_PRIVATE_KEY";
/** An Ed25519 key in PKCS #8, in base64. */
const PRIVATE_KEY = /^MC4CAQAwBQYDK2VwBCIEI[A-Za-z\d+/]{43}$/;

interface WebhookOptions {
  url: string;
  from: string;
  to: string;
  id?: string;
  newTestKey?: boolean;
}

/** `--url` may be the service's address or the webhook's own. */
function webhookUrl(gateway: WebhookName, written: string): string {
  const url = confidentialUrl(written);
  if (!url) throw new ScamcheckError("bad-url", "--url must be an https:// address, or http:// on this machine.");
  if (!url.pathname.endsWith(`/webhooks/${gateway}`)) url.pathname = `/webhooks/${gateway}`;
  url.hash = "";
  return url.href;
}

function signingCredential(gateway: GatewayName): Credential {
  if (gateway === "telnyx") {
    const secret = readLocalSettings([TELNYX_TEST_KEY])[TELNYX_TEST_KEY]?.trim() ?? "";
    if (PRIVATE_KEY.test(secret)) return { kind: "signature", secret };
    throw new ScamcheckError(
      "no-secret",
      `Only Telnyx can sign with its key; set ${TELNYX_TEST_KEY} from "scamcheck webhook telnyx --new-test-key".`,
    );
  }
  const settings = readLocalSettings();
  const names = Object.values(GATEWAY_SECRETS[gateway]);
  if (names.some((name) => settings[name])) return credentialOf(gateway, settings);
  throw new ScamcheckError(
    "no-secret",
    `Set ${names.join(" or ")} to the service's value, in the environment or .dev.vars.`,
  );
}

async function sampleRequest(gateway: WebhookName, url: string, sample: SampleText): Promise<SignedRequest> {
  if (gateway === "apple") {
    const { contentType, body } = applePayload(sample);
    return { url, method: "POST", headers: { "Content-Type": contentType }, body };
  }
  return signRequest(gateway, url, samplePayload(gateway, sample, Date.now()), signingCredential(gateway), Date.now());
}

async function send({ url, ...request }: SignedRequest): Promise<Response> {
  const { origin } = new URL(url);
  const response = await fetch(url, { ...request, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    () => {
      throw new ScamcheckError(
        "unreachable",
        `${origin} does not answer; check --url and that the service is running.`,
      );
    },
  );
  if (response.ok && /^(?:text\/xml|text\/plain|application\/json)/.test(response.headers.get("Content-Type") ?? ""))
    return response;
  const failure = errorSchema.safeParse(await response.json().catch(() => null)).data?.error;
  const cause = failure ? printable(failure.message) : "It did not answer as Scamcheck does.";
  throw new ScamcheckError("refused", `${origin} refused the sample with status ${response.status}: ${cause}`);
}

async function printOutcome(id: string, response: Response): Promise<void> {
  const verdict = response.headers.get(VERDICT_HEADER);
  const escaped = /<Message[^>]*>([^<]*)</.exec(await response.text())?.[1];
  const reply = escaped?.replace(/&#(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)));
  const lines = [
    `Accepted: message ${id}`,
    verdict ? `Verdict:  ${verdict}` : "Verdict:  none, as this id has been handled before",
    verdict && `Action:   ${response.headers.get(ACTION_HEADER)}`,
    reply && `Reply:    ${reply}`,
  ];
  for (const line of lines) if (line) console.log(printable(line));
}

async function printTestKeys(gateway: WebhookName): Promise<void> {
  if (gateway !== "telnyx") throw new ScamcheckError("bad-option", "--new-test-key is only for telnyx.");
  const { publicKey, privateKey } = await newTelnyxTestKeys();
  console.log(`TELNYX_PUBLIC_KEY=${publicKey}\n${TELNYX_TEST_KEY}=${privateKey}`);
  note("Add this public key to the service's TELNYX_PUBLIC_KEY, after a comma, and remove it when the trial is over.");
  note("Keep the private key in the environment or .dev.vars, where this command reads it.");
}

async function sendSample(gateway: WebhookName, text: string | undefined, options: WebhookOptions): Promise<void> {
  if (options.newTestKey) return printTestKeys(gateway);
  if (text === undefined)
    throw new ScamcheckError("no-text", "Give the text to send, in quotes, after the gateway's name.");
  const { from, to, id = `sample-${crypto.randomUUID()}` } = options;
  const url = webhookUrl(gateway, options.url);
  await printOutcome(id, await send(await sampleRequest(gateway, url, { id, from, to, text })));
}

export function addWebhookCommand(program: Command): void {
  program
    .command("webhook")
    .description("Send a text as an SMS gateway would, signed with the secret in the environment or .dev.vars")
    .addArgument(new Argument("<gateway>").choices(WEBHOOKS))
    .argument("[text]", "the message")
    .option("--url <address>", "the running service", "http://127.0.0.1:8787")
    .option("--from <sender>", "who sent it", "+12025550143")
    .option("--to <number>", "your number", "+12025550100")
    .option("--id <id>", "the gateway's message id; repeat one to try a retry")
    .option("--new-test-key", "for telnyx: print a key pair to sign samples with")
    .action(sendSample);
}
