CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts,
    expires_at BIGINT NOT NULL
);

-- A question has an asker; an answer has `reply_to`; an announcement has neither.
CREATE TABLE clarifications (
    id           {id},
    contest_id   BIGINT NOT NULL REFERENCES contests,
    asker_id     BIGINT REFERENCES accounts,
    recipient_id BIGINT REFERENCES accounts,        -- of a private answer
    reply_to     BIGINT REFERENCES clarifications,
    problem      TEXT,
    text         TEXT NOT NULL,
    written_at   BIGINT NOT NULL
);

-- The cells of a frozen scoreboard that have been shown.
CREATE TABLE reveals (
    id         {id},
    contest_id BIGINT NOT NULL REFERENCES contests,
    account_id BIGINT NOT NULL REFERENCES accounts,
    problem    TEXT NOT NULL
);

-- Its id is the `round` of its judgements.
CREATE TABLE rejudges (
    id         {id},
    contest_id BIGINT NOT NULL REFERENCES contests,
    subject    TEXT NOT NULL,
    applied_at BIGINT
);

-- The files of problems, by BLAKE3 hash, in parts that fit in memory.
CREATE TABLE blobs (
    hash  TEXT NOT NULL,
    part  BIGINT NOT NULL,
    bytes {bytes} NOT NULL,
    PRIMARY KEY (hash, part)
);

-- What each worker last said of itself. The queue's own tables take the name `workers`.
CREATE TABLE presences (
    name      TEXT PRIMARY KEY,
    languages TEXT NOT NULL,                        -- ids, with spaces between
    sandbox   TEXT NOT NULL,
    seen_at   BIGINT NOT NULL
);

ALTER TABLE judgements ADD COLUMN package TEXT;     -- the blob that lists the problem's files
ALTER TABLE judgements ADD COLUMN worker TEXT;
ALTER TABLE judgements ADD COLUMN started_at BIGINT;
ALTER TABLE judgements ADD COLUMN progress TEXT;    -- JSON: each test's verdict so far, or null
ALTER TABLE judgements ADD COLUMN points TEXT;      -- JSON: each group's score
ALTER TABLE judgements ADD COLUMN cpu_ms DOUBLE PRECISION;
-- Set by the worker, and cleared once the server has read the verdict.
ALTER TABLE judgements ADD COLUMN unread BIGINT NOT NULL DEFAULT 0;
CREATE INDEX unread_judgements ON judgements (id) WHERE unread = 1;
