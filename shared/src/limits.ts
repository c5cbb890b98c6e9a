/** Input past these is refused, with a message that names the limit. */
export const LIMITS = {
  textCharacters: 20_000,
  emailBytes: 25 * 1024 * 1024,
  batchMessages: 100,
  trainingBytes: 1024 ** 3,
} as const;
