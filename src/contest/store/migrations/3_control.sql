-- `active`, `hidden`, `disqualified` or `removed`.
ALTER TABLE accounts ADD COLUMN status TEXT NOT NULL DEFAULT 'active';
ALTER TABLE accounts ADD COLUMN started_at BIGINT;  -- when the team started its own clock
ALTER TABLE accounts ADD COLUMN group_name TEXT;

-- Which run of the server may write to each served contest.
CREATE TABLE servers (
    slug TEXT PRIMARY KEY,
    run  TEXT NOT NULL
);

-- JSON: the problems as the rejudge read them, which come into force if it is applied.
ALTER TABLE rejudges ADD COLUMN problems TEXT NOT NULL DEFAULT '[]';
-- The contest's latest submission when the rejudge began.
ALTER TABLE rejudges ADD COLUMN last_submission BIGINT NOT NULL DEFAULT 0;

-- After a `JE` from a failing machine: when to judge again, and how often that has been done.
ALTER TABLE judgements ADD COLUMN retry_at BIGINT;
ALTER TABLE judgements ADD COLUMN retries BIGINT NOT NULL DEFAULT 0;
