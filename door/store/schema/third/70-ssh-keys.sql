-- A digest of the SSH name and the address with which the key last called.
ALTER TABLE ssh_keys ADD COLUMN usual_call TEXT NOT NULL DEFAULT '';
-- 0 for a key that its player's client offered, but has not yet signed with.
ALTER TABLE ssh_keys ADD COLUMN proved INTEGER NOT NULL DEFAULT 1;
CREATE INDEX ssh_keys_by_call ON ssh_keys (usual_call);
