-- Times are microseconds since 1970, UTC. This file holds no site and no text of a task.

CREATE TABLE organisations (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL
);

CREATE TABLE members (
    id TEXT PRIMARY KEY,
    organisation_id TEXT NOT NULL,
    role TEXT NOT NULL
);

CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    organisation_id TEXT NOT NULL,
    name TEXT NOT NULL
);

CREATE TABLE collections (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL,
    member_id TEXT,
    name TEXT NOT NULL
);

CREATE TABLE keys (
    id TEXT PRIMARY KEY,
    member_id TEXT NOT NULL,
    hash TEXT NOT NULL,
    name TEXT NOT NULL,
    scope TEXT NOT NULL,
    providers TEXT[] NOT NULL,
    -- NULL reaches every collection of the member's organisation.
    collections TEXT[],
    shows_approvals BOOLEAN NOT NULL,
    start_up BOOLEAN NOT NULL,
    created_at BIGINT NOT NULL,
    last_used_at BIGINT
);

-- One row for each extension of a browser.
CREATE TABLE pairings (
    id TEXT PRIMARY KEY,
    browser_id TEXT NOT NULL,
    extension TEXT NOT NULL,
    collection_id TEXT NOT NULL,
    token_hash TEXT NOT NULL,
    name TEXT NOT NULL,
    launched BOOLEAN NOT NULL,
    paired_at BIGINT NOT NULL,
    last_seen_at BIGINT,
    last_used_at BIGINT
);

CREATE TABLE tasks (
    id TEXT PRIMARY KEY,
    collection_id TEXT NOT NULL,
    key_id TEXT NOT NULL,
    browser_id TEXT NOT NULL,
    -- For an automatic task, a hash of the key and MCP connection whose calls fall into it.
    automatic_for TEXT,
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    outcome TEXT,
    verdict TEXT
);

-- Effects and idempotency receipts. Every write action waits for a commit here, and an append to a narrow
-- table takes a quarter of the time of an update. So a change is a new row, and an id's last row counts.
CREATE TABLE journal (
    id TEXT NOT NULL,
    collection_id TEXT NOT NULL,
    key_id TEXT NOT NULL,
    call_id TEXT NOT NULL,
    -- An effect's state, or 'receipt'.
    state TEXT NOT NULL,
    changed_at BIGINT NOT NULL,
    document TEXT NOT NULL
);

INSERT INTO organisations VALUES ('o_1', 'default');
INSERT INTO members VALUES ('m_1', 'o_1', 'owner');
INSERT INTO projects VALUES ('p_1', 'o_1', 'default');
INSERT INTO collections VALUES ('c_1', 'p_1', 'm_1', 'me');
