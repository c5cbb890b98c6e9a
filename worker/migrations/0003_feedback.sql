-- One row stands for a reported message and its near-copies. Times are milliseconds since 1970.
CREATE TABLE feedback (
  id INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so that a stale page cannot act on another message
  status TEXT NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'accepted', 'rejected')),
  label TEXT, -- the admin's, while accepted
  message TEXT NOT NULL, -- JSON
  channel TEXT NOT NULL,
  anchors TEXT NOT NULL, -- digest of its links, numbers and requests
  fingerprint TEXT NOT NULL,
  bands TEXT NOT NULL, -- JSON: the keys under which similar wording finds it
  wording_group INTEGER, -- the first item with similar wording, unless this is it
  verdict TEXT NOT NULL,
  probability REAL NOT NULL,
  scam INTEGER NOT NULL DEFAULT 0,
  advert INTEGER NOT NULL DEFAULT 0,
  genuine INTEGER NOT NULL DEFAULT 0,
  reported_label TEXT AS (iif(scam > max(advert, genuine), 'scam', iif(advert > genuine, 'advert', 'genuine'))),
  first_seen INTEGER NOT NULL,
  last_seen INTEGER NOT NULL,
  reviewed INTEGER,
  expires INTEGER NOT NULL,
  UNIQUE (anchors, fingerprint)
);
CREATE INDEX feedback_status ON feedback (status, reviewed);
CREATE INDEX feedback_expiry ON feedback (expires);

CREATE TABLE feedback_bands (
  band INTEGER NOT NULL,
  item INTEGER NOT NULL,
  PRIMARY KEY (band, item)
) WITHOUT ROWID;

-- One voice for each reporter, who is a keyed hash.
CREATE TABLE feedback_reports (
  item INTEGER NOT NULL,
  reporter TEXT NOT NULL,
  label TEXT NOT NULL,
  PRIMARY KEY (item, reporter)
) WITHOUT ROWID;

CREATE TABLE feedback_quota (
  day INTEGER NOT NULL, -- days since 1970
  reporter TEXT NOT NULL,
  used INTEGER NOT NULL,
  PRIMARY KEY (day, reporter)
) WITHOUT ROWID;

-- Kept by triggers, because counting the queue on every report would read all of it.
CREATE TABLE feedback_totals (
  status TEXT PRIMARY KEY,
  total INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO feedback_totals VALUES ('pending', 0), ('accepted', 0), ('rejected', 0);

-- The accepted labels in one row, so that an isolate keeps up with them at the cost of one row read.
CREATE TABLE accepted_labels (
  revision INTEGER NOT NULL,
  entries TEXT NOT NULL
);
INSERT INTO accepted_labels VALUES (0, '');

CREATE TRIGGER feedback_added AFTER INSERT ON feedback
BEGIN
  INSERT OR IGNORE INTO feedback_bands SELECT value, new.id FROM json_each(new.bands);
  UPDATE feedback_totals SET total = total + 1 WHERE status = new.status;
END;

CREATE TRIGGER feedback_moved AFTER UPDATE OF status ON feedback
BEGIN
  UPDATE feedback_totals SET total = total - 1 WHERE status = old.status;
  UPDATE feedback_totals SET total = total + 1 WHERE status = new.status;
END;

CREATE TRIGGER feedback_deleted AFTER DELETE ON feedback
BEGIN
  DELETE FROM feedback_bands WHERE item = old.id AND band IN (SELECT value FROM json_each(old.bands));
  DELETE FROM feedback_reports WHERE item = old.id;
  UPDATE feedback_totals SET total = total - 1 WHERE status = old.status;
END;
