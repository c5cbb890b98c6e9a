-- Each table is one row, so that a write costs one row however many messages or campaigns it counts.

-- Isolates append their tallies here, and the cron moves them into `campaigns`.
CREATE TABLE campaign_spool (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  lines TEXT NOT NULL, -- a JSON array of tallies on each line
  overflowed INTEGER -- when tallies were last dropped for want of room
);
INSERT INTO campaign_spool VALUES (1, '', NULL);

CREATE TABLE campaigns (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  revision INTEGER NOT NULL,
  tallies TEXT NOT NULL -- JSON: keyed fingerprints with their counts and link domains
);
INSERT INTO campaigns VALUES (1, 0, '[]');
