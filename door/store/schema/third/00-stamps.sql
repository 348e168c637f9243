-- Which file the write-ahead log belongs to: see store/stamps.py. The default stands for a file with no stamp.
ALTER TABLE history ADD COLUMN stamp BLOB NOT NULL DEFAULT x'ff0044446c7200ff00000000000000000000000000000000';
ALTER TABLE history ADD COLUMN stamp_before BLOB;
