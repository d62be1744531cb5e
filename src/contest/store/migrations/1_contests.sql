-- A released migration is never edited: its checksum is in every database.
-- `{id}` and `{bytes}` stand for the types that SQLite and PostgreSQL spell differently.
-- Times are milliseconds since 1970 UTC, and flags are 0 or 1.

CREATE TABLE contests (
    id          {id},
    kind        TEXT NOT NULL,      -- `practice` or `served`
    slug        TEXT,               -- how a server finds its contest again
    name        TEXT NOT NULL,
    start_at    BIGINT,             -- null until it is known
    duration_ms BIGINT NOT NULL,
    finished_at BIGINT,             -- when a practice was closed, or a served board unfrozen
    settings    TEXT NOT NULL,      -- JSON, of a shape that `kind` decides
    UNIQUE (kind, slug)
);

CREATE TABLE accounts (
    id            {id},
    contest_id    BIGINT NOT NULL REFERENCES contests,
    role          TEXT NOT NULL,    -- `team` or `organiser`
    login         TEXT NOT NULL,    -- in lower case
    name          TEXT NOT NULL,
    password_hash TEXT,
    UNIQUE (contest_id, login)
);

CREATE TABLE submissions (
    id           {id},
    contest_id   BIGINT NOT NULL REFERENCES contests,
    account_id   BIGINT REFERENCES accounts,        -- null in a practice
    problem      TEXT NOT NULL,
    language     TEXT NOT NULL,
    file_name    TEXT NOT NULL,
    submitted_at BIGINT NOT NULL,
    purpose      TEXT NOT NULL DEFAULT 'score',     -- or a trial: `samples`, or `input`
    source       {bytes} NOT NULL,
    input        {bytes}
);
CREATE INDEX submissions_of_contest ON submissions (contest_id);

CREATE TABLE judgements (
    id            {id},
    submission_id BIGINT NOT NULL REFERENCES submissions,
    round         BIGINT NOT NULL DEFAULT 0,        -- 0 at first, then one for each rejudge
    counts        BIGINT NOT NULL DEFAULT 1,
    finished_at   BIGINT,                           -- null until it is judged, as is the rest
    verdict       TEXT,
    score         DOUBLE PRECISION,
    result        TEXT,                             -- JSON, as `judge --format json` gives it
    UNIQUE (submission_id, round)
);
CREATE UNIQUE INDEX one_judgement_counts ON judgements (submission_id) WHERE counts = 1;
