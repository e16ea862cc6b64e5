-- What agents have learned about sites. None of it holds typed text, a response's body or a secret.

CREATE TABLE lessons (
    id TEXT PRIMARY KEY,
    site TEXT NOT NULL,
    host TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    gist TEXT NOT NULL,
    origin TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    confirmed_at BIGINT NOT NULL,
    body TEXT,
    "trigger" TEXT,
    tags TEXT[] NOT NULL,
    author TEXT,
    doubted BOOLEAN NOT NULL,
    accepted BOOLEAN NOT NULL,
    worked INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    failed_in_a_row INTEGER NOT NULL,
    note TEXT,
    version INTEGER NOT NULL,
    versions TEXT NOT NULL,
    terms TEXT NOT NULL
);

CREATE TABLE endpoints (
    id TEXT PRIMARY KEY,
    site TEXT NOT NULL,
    origin TEXT NOT NULL,
    method TEXT NOT NULL,
    path TEXT NOT NULL,
    operation TEXT,
    document TEXT,
    params TEXT[] NOT NULL,
    fields TEXT[] NOT NULL,
    sends TEXT,
    status INTEGER,
    content_type TEXT,
    page TEXT NOT NULL,
    count BIGINT NOT NULL,
    seen_at BIGINT NOT NULL
);

CREATE TABLE procedures (
    id TEXT PRIMARY KEY,
    site TEXT NOT NULL,
    document TEXT NOT NULL
);

-- The sites on which a key has had a tab of its own.
CREATE TABLE site_visits (
    id TEXT PRIMARY KEY,
    site TEXT NOT NULL
);

-- When an agent last said that it had cleaned up a site's lessons.
CREATE TABLE site_curations (
    id TEXT PRIMARY KEY,
    curated_at BIGINT NOT NULL
);
