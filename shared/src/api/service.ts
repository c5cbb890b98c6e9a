import * as z from "zod/mini";

export const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
export type ErrorResponse = z.infer<typeof errorSchema>;

export const healthSchema = z.object({
  status: z.enum(["ok", "degraded"]).check(z.describe("Degraded: the promoted model could not be read.")),
  model: z.string().check(z.describe("Id of the model that is serving.")),
  source: z.enum(["shipped", "kv"]),
});
export type Health = z.infer<typeof healthSchema>;
