-- Times are microseconds since 1970, UTC. All text here was redacted before it came.

CREATE TABLE settings (
    id TEXT PRIMARY KEY,
    document TEXT NOT NULL
);

CREATE TABLE goals (
    -- The task's.
    id TEXT PRIMARY KEY,
    key_name TEXT NOT NULL,
    title TEXT NOT NULL,
    goal TEXT,
    summary TEXT,
    success_criteria TEXT,
    sites TEXT[],
    max_risk TEXT,
    ended_at BIGINT
);

-- Only ever appended to, in order of time, so it needs no index.
CREATE TABLE activity (
    id TEXT NOT NULL,
    answered_at BIGINT NOT NULL,
    task_id TEXT,
    key_id TEXT NOT NULL,
    key_name TEXT NOT NULL,
    tool TEXT NOT NULL,
    site TEXT,
    risk TEXT NOT NULL,
    outcome TEXT NOT NULL,
    verification TEXT NOT NULL,
    duration_ms INTEGER NOT NULL
);

-- Appended to, like the journal whose effects it belongs to: an id's last row counts.
CREATE TABLE evidence (
    id TEXT NOT NULL,
    noted_at BIGINT NOT NULL,
    site TEXT,
    document TEXT
);
