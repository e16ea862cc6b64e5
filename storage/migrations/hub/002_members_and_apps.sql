-- The member who made it. Only the hub's first was made by a member of its own.
ALTER TABLE organisations ADD COLUMN founder_id TEXT;
ALTER TABLE organisations ADD COLUMN app_sign_in BOOLEAN;
UPDATE organisations SET app_sign_in = true, founder_id = 'm_1';

ALTER TABLE members ADD COLUMN name TEXT;
-- NULL until the first sign-in.
ALTER TABLE members ADD COLUMN signed_in_at BIGINT;
UPDATE members SET name = 'Owner';

-- A console's session and an app's access are keys too: 'key', 'session' or 'app'.
ALTER TABLE keys ADD COLUMN kind TEXT;
ALTER TABLE keys ADD COLUMN expires_at BIGINT;
UPDATE keys SET kind = 'key';

CREATE TABLE passkeys (
    -- The credential's id, in base64url.
    id TEXT PRIMARY KEY,
    member_id TEXT NOT NULL,
    name TEXT NOT NULL,
    public_key TEXT NOT NULL,
    sign_count BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    last_used_at BIGINT
);

CREATE TABLE links (
    -- The hash of the one-time token.
    id TEXT PRIMARY KEY,
    member_id TEXT NOT NULL,
    made_by TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

CREATE TABLE apps (
    -- The id of its row in keys, whose hash is the current access token's.
    id TEXT PRIMARY KEY,
    client_hash TEXT NOT NULL,
    redirect_host TEXT NOT NULL,
    scope TEXT NOT NULL,
    -- Of the part that all its tokens share.
    family_hash TEXT NOT NULL,
    refresh_hash TEXT NOT NULL,
    refreshed_at BIGINT NOT NULL
);

-- What signs clients' ids and challenges. It gives no access to anything.
CREATE TABLE secrets (
    id TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);

-- What has been deleted, and may still be in a file.
CREATE TABLE erasures (
    id TEXT PRIMARY KEY,
    -- NULL for names in this file alone.
    collection_id TEXT,
    -- Otherwise only its tasks, activity and effects.
    whole BOOLEAN NOT NULL
);
