-- A seat is open for as long as this process keeps its lease. Older values name none, and so have lapsed.
ALTER TABLE seats RENAME COLUMN here_until TO here_process;
