ALTER TABLE accounts ADD COLUMN extra_ms BIGINT NOT NULL DEFAULT 0;
-- The hash of the password that `--accounts` last gave it, or `deleted` once its row was.
ALTER TABLE accounts ADD COLUMN listed_password TEXT;

-- When its team's own freeze began, if it was made in that.
ALTER TABLE submissions ADD COLUMN own_freeze BIGINT;
ALTER TABLE submissions ADD COLUMN entry_point TEXT;

-- If it is shown to everyone: to `anyone`, or only to those who have `started`.
ALTER TABLE clarifications ADD COLUMN readers TEXT NOT NULL DEFAULT 'anyone';
UPDATE clarifications SET readers = 'started'
WHERE problem IS NOT NULL OR written_at >= (SELECT start_at FROM contests WHERE contests.id = contest_id);

-- How many jobs the worker takes at once.
ALTER TABLE presences ADD COLUMN places BIGINT NOT NULL DEFAULT 2;
