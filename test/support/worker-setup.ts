import { applyD1Migrations } from "cloudflare:test";
import { env } from "cloudflare:workers";

// A developer's .dev.vars reaches the tests; none of it may change their results.
for (const name of env.SETTINGS) delete env[name];
Object.assign(env, { ADMIN_TOKEN: "test-admin-token", FLUSH_SECONDS: "0" });

await applyD1Migrations(env.DB, env.MIGRATIONS);
