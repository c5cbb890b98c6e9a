-- Times are milliseconds since 1970.

CREATE TABLE secrets (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE hourly_counts (
  hour INTEGER PRIMARY KEY, -- hours since 1970
  counts TEXT NOT NULL -- JSON: totals by name
);

-- The files are in KV. A row is written only once both have been stored.
CREATE TABLE models (
  id TEXT PRIMARY KEY,
  uploaded INTEGER NOT NULL,
  bytes INTEGER NOT NULL,
  note TEXT NOT NULL,
  parts TEXT NOT NULL -- JSON: method and thresholds by channel
) WITHOUT ROWID;

CREATE TABLE releases (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  action TEXT NOT NULL CHECK (action IN ('promote', 'rollback')),
  model TEXT NOT NULL, -- an id, or 'shipped'
  previous TEXT NOT NULL,
  forced INTEGER NOT NULL
);
