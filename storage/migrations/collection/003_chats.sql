-- The assistant. Each row is one member's, and is shown and exported to them alone.

ALTER TABLE goals ADD COLUMN member_id TEXT;
ALTER TABLE goals ADD COLUMN chat_id TEXT;

CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    member_id TEXT NOT NULL,
    title TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);

CREATE TABLE chat_messages (
    id TEXT PRIMARY KEY,
    chat_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    document TEXT NOT NULL
);

CREATE TABLE chat_files (
    id TEXT PRIMARY KEY,
    chat_id TEXT NOT NULL,
    member_id TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    document TEXT NOT NULL,
    -- JSON: what was read from it, redacted.
    texts TEXT NOT NULL,
    -- The file itself, where it is small and no secret was found in it.
    content BLOB
);

CREATE TABLE models (
    -- The member's.
    id TEXT PRIMARY KEY,
    model TEXT NOT NULL,
    url TEXT NOT NULL,
    provider TEXT,
    -- Encrypted, under a secret that is in the hub's file.
    sealed_key TEXT
);
