-- `named` by the sender, or the `usual` one of the file, where the problem may prefer another.
ALTER TABLE submissions ADD COLUMN language_choice TEXT NOT NULL DEFAULT 'named';
