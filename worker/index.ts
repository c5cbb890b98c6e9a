import { app } from "./app.ts";
import { runCron } from "./cron.ts";
import { handleEmail } from "./email/index.ts";
import type { Env } from "./env.ts";
import { consumeQueue } from "./gateways/index.ts";
import { warmUp } from "./warm-up.ts";

await warmUp();

export default {
  fetch: app.fetch,
  queue: (batch, env, ctx) => consumeQueue(batch, env, ctx),
  email: (mail, env, ctx) => handleEmail(mail, env, ctx),
  scheduled: (controller, env, ctx) => runCron(env, ctx, controller.scheduledTime),
} satisfies ExportedHandler<Env>;
