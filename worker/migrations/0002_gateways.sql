-- One row. Isolates poll `revision`, and read rules and keys again only when it has moved.
CREATE TABLE policy (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  revision INTEGER NOT NULL,
  settings TEXT NOT NULL -- JSON: what differs from the defaults
);
INSERT INTO policy VALUES (1, 0, '{}');

CREATE TABLE rules (
  id TEXT PRIMARY KEY,
  effect TEXT NOT NULL CHECK (effect IN ('allow', 'block')),
  kind TEXT NOT NULL CHECK (kind IN ('sender', 'domain', 'phrase')),
  pattern TEXT NOT NULL, -- what is matched: a sender's keyed hash, a host, or folded words
  value TEXT, -- as the operator wrote it
  note TEXT NOT NULL,
  created INTEGER NOT NULL,
  UNIQUE (kind, pattern)
);

CREATE TABLE api_keys (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  hash TEXT NOT NULL,
  ending TEXT NOT NULL,
  created INTEGER NOT NULL
);

-- Every index costs a written row for each message, so `position` also serves as the order in time.
CREATE TABLE decisions (
  position INTEGER PRIMARY KEY,
  message_id TEXT NOT NULL,
  id TEXT NOT NULL,
  source TEXT NOT NULL,
  sender TEXT, -- keyed hash
  at INTEGER NOT NULL,
  outcome TEXT, -- JSON; null while a request is still handling the message
  content TEXT, -- JSON: text, sender and quotes, if the operator keeps them
  UNIQUE (message_id, id)
);
CREATE INDEX decisions_by_sender ON decisions (sender) WHERE sender IS NOT NULL;

-- Messages that the queue refused, and dead letters.
CREATE TABLE outbox (
  id TEXT PRIMARY KEY,
  body TEXT NOT NULL,
  at INTEGER NOT NULL,
  due INTEGER, -- null for a dead letter
  attempts INTEGER NOT NULL,
  error TEXT NOT NULL
);
CREATE INDEX outbox_by_due ON outbox (due);

-- Parts of a long text. Once it is handled, a part's row stays without its content, so that a retry is recognised.
CREATE TABLE message_parts (
  whole TEXT NOT NULL, -- keyed hash of what the parts share
  id TEXT NOT NULL,
  at INTEGER NOT NULL,
  content TEXT, -- JSON
  PRIMARY KEY (whole, id)
) WITHOUT ROWID;
CREATE INDEX message_parts_by_age ON message_parts (content IS NULL, at);

-- Facts that lapse: replies sent today, opt-outs, and nonces seen.
CREATE TABLE marks (
  name TEXT PRIMARY KEY,
  value NOT NULL,
  expires INTEGER -- null: never
) WITHOUT ROWID;
CREATE INDEX marks_by_expiry ON marks (expires);
