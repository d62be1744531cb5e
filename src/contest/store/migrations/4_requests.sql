-- The requests that were carried out, so that a repeat of one changes nothing.
CREATE TABLE requests (
    fingerprint TEXT PRIMARY KEY,                   -- of its sender, its id and all that it said
    location    TEXT NOT NULL                       -- where its sender was sent next
);

-- The event feeds as they were sent, so that their tokens outlive the server.
CREATE TABLE feed_parts (
    contest_id BIGINT NOT NULL REFERENCES contests,
    audience   BIGINT NOT NULL,
    last_line  BIGINT NOT NULL,                     -- counted from 1, through the whole feed
    lines      TEXT NOT NULL,                       -- NDJSON
    PRIMARY KEY (contest_id, audience, last_line)
);
