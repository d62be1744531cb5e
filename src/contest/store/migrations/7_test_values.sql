-- JSON: under an objective, each test's cost or value, from which the score is worked out again.
ALTER TABLE judgements ADD COLUMN test_values TEXT;
