-- What workers do behind their judging: a search for an input that a submission fails, or a match
-- between two bots.
CREATE TABLE background_jobs (
    id            {id},
    contest_id    BIGINT NOT NULL REFERENCES contests,
    submission_id BIGINT NOT NULL REFERENCES submissions,
    opponent_id   BIGINT NOT NULL,                  -- a later submission, or 0 in a search
    package       TEXT NOT NULL,
    outcome       TEXT,                             -- JSON, null until it is done
    details       TEXT,                             -- JSON: the failing input, or the games
    unread        BIGINT NOT NULL DEFAULT 0,
    UNIQUE (submission_id, opponent_id)
);
CREATE INDEX unread_background_jobs ON background_jobs (contest_id) WHERE unread = 1;
