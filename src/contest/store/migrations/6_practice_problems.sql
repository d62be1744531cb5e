-- The package in which a practice keeps a problem. With no row, it is read from where it was.
CREATE TABLE practice_problems (
    contest_id BIGINT NOT NULL REFERENCES contests,
    problem    TEXT NOT NULL,
    package    TEXT NOT NULL,
    PRIMARY KEY (contest_id, problem)
);
