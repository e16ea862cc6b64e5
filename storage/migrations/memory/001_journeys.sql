-- Times are microseconds since 1970, UTC: `at`, `started_at` and `ended_at` on the browser's clock, the others
-- on the hub's. All text here was redacted before it came. No table has an index: each is appended to roughly in
-- order of time, and an index would slow every batch and every rewrite.

-- `memory`, `time zone`, and each browser's capture settings under its id.
CREATE TABLE settings (
    id TEXT NOT NULL,
    document TEXT NOT NULL
);

-- How far each browser's queue has been stored. Written with the events, so that none counts twice.
CREATE TABLE queues (
    browser_id TEXT NOT NULL,
    queue_id TEXT NOT NULL,
    up_to BIGINT NOT NULL
);

-- Pages of forgotten journeys, by their random ids. One may still be open in a tab, and must not come back.
CREATE TABLE forgotten_pages (
    browser_id TEXT NOT NULL,
    page TEXT NOT NULL,
    noted_at BIGINT NOT NULL
);

CREATE TABLE journeys (
    id TEXT NOT NULL,
    -- NULL for an import from a file.
    browser_id TEXT,
    imported BOOLEAN NOT NULL,
    status TEXT NOT NULL,
    title TEXT,
    sites TEXT[] NOT NULL,
    searches TEXT[] NOT NULL,
    started_at BIGINT NOT NULL,
    ended_at BIGINT,
    -- NULL until it is finalised.
    outcome TEXT,
    step_count INTEGER NOT NULL,
    active_ms BIGINT NOT NULL,
    -- Its 7 days count from here.
    touched_at BIGINT NOT NULL,
    in_trace BOOLEAN NOT NULL,
    -- The rest of what the builder knows; NULL once its detail has gone.
    document TEXT
);

CREATE TABLE steps (
    journey_id TEXT NOT NULL,
    key INTEGER NOT NULL,
    document TEXT NOT NULL
);

CREATE TABLE events (
    id BIGINT NOT NULL,
    browser_id TEXT NOT NULL,
    journey_id TEXT,
    page TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    arrived_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    site TEXT NOT NULL,
    active_ms BIGINT NOT NULL,
    document TEXT NOT NULL
);

CREATE TABLE removals (
    browser_id TEXT,
    journey_id TEXT,
    page TEXT,
    "at" BIGINT NOT NULL,
    arrived_at BIGINT NOT NULL,
    -- NULL where the site is not to be recorded.
    site TEXT,
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    field TEXT,
    side TEXT NOT NULL,
    count INTEGER NOT NULL
);

CREATE TABLE deliveries (
    journey_id TEXT NOT NULL,
    noted_at BIGINT NOT NULL,
    target TEXT NOT NULL,
    state TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    note TEXT
);

-- What the webhook has yet to accept.
CREATE TABLE outbox (
    -- Rises, and is the order of sending.
    id BIGINT NOT NULL,
    item_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    attempts INTEGER NOT NULL
);
