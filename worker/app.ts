import { Hono } from "hono";
import { ScamcheckError } from "../shared/src/errors.ts";
import type { AppEnv } from "./env.ts";
import { webhookRoutes } from "./gateways/index.ts";
import { answerError } from "./http/errors.ts";
import { anyOrigin, securityHeaders } from "./http/headers.ts";
import { adminRoutes } from "./routes/admin.ts";
import { checkRoutes } from "./routes/check.ts";
import { feedbackRoutes } from "./routes/feedback.ts";
import { serviceRoutes } from "./routes/service.ts";

const OPEN_ROUTES = { check: "POST", feedback: "POST", health: "GET", "openapi.json": "GET" };

export const app = new Hono<AppEnv>();

app.use(securityHeaders);
for (const name of Object.keys(OPEN_ROUTES)) app.use(`/api/v1/${name}`, anyOrigin);

app.route("/api/v1", checkRoutes);
app.route("/api/v1", feedbackRoutes);
app.route("/api/v1", serviceRoutes);
app.route("/api/v1/admin", adminRoutes);
app.route("/webhooks", webhookRoutes);

for (const [name, method] of Object.entries(OPEN_ROUTES)) {
  app.all(`/api/v1/${name}`, (c) => {
    c.header("Allow", method);
    throw new ScamcheckError("method-not-allowed", `Use ${method} for this address.`);
  });
}
app.notFound((c) => answerError(new ScamcheckError("not-found", "There is nothing at this address."), c));
app.onError(answerError);
