import * as z from "zod/mini";

export const MOST_LISTS = 10;
export const MOST_LIST_ENTRIES = 2_000_000;
export const DEFAULT_STALE_HOURS = 48;

export const listNameSchema = z
  .string()
  .check(z.toLowerCase(), z.regex(/^[a-z\d][\w.-]{0,39}$/, "expected up to 40 letters, digits, dots and dashes"));

const count = z.int().check(z.gte(0));

/**
 * PUT /api/v1/admin/lists/:name puts a version in force, once `scamcheck lists add` has compiled it and sent each of
 * its files to PUT /api/v1/admin/lists/files/:version/:position. It answers with the `BlockList`.
 */
export const listVersionSchema = z.strictObject({
  /** A digest of the entries. */
  version: z.string().check(z.regex(/^[\da-f]{16}$/)),
  entries: z.int().check(z.gte(1), z.lte(MOST_LIST_ENTRIES)),
  /** Lines that could not be read. */
  unreadable: count,
  /** Entries left out because they would block a well-known site or a whole shared host. */
  protected: count,
  /** The file's name, or the host that it was downloaded from. */
  source: z.string().check(z.maxLength(255)),
  /** The list is stale when it has not been loaded for this long; 0 is never. */
  staleHours: count,
});
export type ListVersion = z.infer<typeof listVersionSchema>;

export interface BlockList extends ListVersion {
  name: string;
  /** When it was last loaded, changed or not. */
  updated: number;
  /** A stale list stays in force. */
  stale: boolean;
}

/** GET /api/v1/admin/lists, and the answer to DELETE /api/v1/admin/lists/:name. */
export interface BlockLists {
  lists: BlockList[];
}
