-- Memory's items, and the index that finds them. All but `items` and `seen` can be made again from `items`.

CREATE TABLE items (
    -- Its name in the index. It rises, so that recent items lie together.
    number BIGINT NOT NULL,
    id TEXT NOT NULL,
    -- Changes with each version, so that work on an older one is dropped.
    revision BIGINT NOT NULL,
    kind TEXT NOT NULL,
    browser_id TEXT,
    namespace TEXT,
    hosts TEXT[] NOT NULL,
    started_at BIGINT NOT NULL,
    ended_at BIGINT NOT NULL,
    sends BIGINT[] NOT NULL,
    open BOOLEAN NOT NULL,
    -- What goes into `seen` when it is forgotten.
    marks BIGINT[] NOT NULL,
    has_words BOOLEAN NOT NULL,
    has_meaning BOOLEAN NOT NULL,
    document TEXT NOT NULL
);

CREATE TABLE vocabulary (
    term TEXT NOT NULL,
    number INTEGER NOT NULL,
    -- How many have it. With the last of them, the term goes.
    items INTEGER NOT NULL
);

-- Sorted by term, so that a look-up skips nearly all of it.
CREATE TABLE postings (
    term INTEGER NOT NULL,
    item INTEGER NOT NULL,
    -- BM25's saturated frequency, of 255.
    impact UTINYINT NOT NULL
);

-- Postings wait here, unsorted, until there are enough to be worth a merge.
CREATE TABLE new_postings (
    term INTEGER NOT NULL,
    item INTEGER NOT NULL,
    impact UTINYINT NOT NULL
);

CREATE TABLE vectors (
    item BIGINT NOT NULL,
    -- Which of the item's pages, or -1 for the item as a whole.
    page INTEGER NOT NULL,
    -- The signs of the vector's dimensions. They are scanned first, and only the nearest vectors are read.
    signs0 BIGINT NOT NULL,
    signs1 BIGINT NOT NULL,
    signs2 BIGINT NOT NULL,
    signs3 BIGINT NOT NULL,
    signs4 BIGINT NOT NULL,
    signs5 BIGINT NOT NULL,
    vector BLOB NOT NULL
);

-- The model that made the vectors. One row at most.
CREATE TABLE vector_model (
    identity TEXT NOT NULL
);

-- Short hashes of what was imported or forgotten, so that an import does not bring it again.
CREATE TABLE seen (
    mark BIGINT NOT NULL
);
