-- Days are study days (date ordinals) and moments are Unix times.
-- Ids that appear in buttons are AUTOINCREMENT, so that an old button never finds a new row.

CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE users (
    id INTEGER PRIMARY KEY, -- Telegram's
    preferences TEXT NOT NULL DEFAULT '{}',
    earliest_day INTEGER NOT NULL DEFAULT 0, -- a change of zone never turns the study day back past this
    deck_id INTEGER, -- where new cards go
    weights TEXT, -- fitted FSRS weights
    fitted_reviews INTEGER NOT NULL DEFAULT 0, -- length of the log at the last attempt to fit
    prompt TEXT, -- what the next message answers
    live TEXT, -- the messages that picture the review or drill
    session_id INTEGER,
    suggested_day INTEGER,
    model_day INTEGER,
    model_calls INTEGER NOT NULL DEFAULT 0, -- on model_day
    next_digest_at REAL,
    digest_day INTEGER,
    ignored_digests INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX users_by_digest ON users (next_digest_at) WHERE next_digest_at IS NOT NULL;

-- The collection

CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    state TEXT NOT NULL CHECK (state IN ('writing', 'published', 'discarded')),
    tidy INTEGER NOT NULL DEFAULT 0, -- nothing is left to purge or to index
    written_at REAL NOT NULL,
    report TEXT
) STRICT;
CREATE INDEX imports_by_user ON imports (user_id);
CREATE INDEX imports_hidden ON imports (id) WHERE state <> 'published';

CREATE TABLE decks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    name TEXT NOT NULL,
    key TEXT NOT NULL, -- the name without case
    paused INTEGER NOT NULL DEFAULT 0,
    deleting INTEGER NOT NULL DEFAULT 0, -- its cards are still being deleted
    import_id INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX decks_by_user ON decks (user_id);
CREATE UNIQUE INDEX decks_by_name ON decks (user_id, key) WHERE NOT deleting;
CREATE INDEX decks_paused ON decks (id) WHERE paused;

CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    import_id INTEGER NOT NULL DEFAULT 0,
    identity TEXT NOT NULL, -- who it is in files
    imported_as TEXT, -- fingerprint of the content as last imported, so that an old file never undoes an edit
    source TEXT NOT NULL,
    created_at REAL NOT NULL,
    deep INTEGER NOT NULL,
    tags TEXT NOT NULL,
    gist TEXT NOT NULL, -- the question's significant words, sorted
    content TEXT NOT NULL,
    words TEXT NOT NULL -- all of its text, without case or accents
) STRICT;
CREATE INDEX notes_by_gist ON notes (user_id, gist, import_id);
CREATE INDEX notes_by_import ON notes (import_id) WHERE import_id > 0;
CREATE INDEX notes_deep ON notes (user_id) WHERE deep;

CREATE TABLE note_tags (
    user_id INTEGER NOT NULL,
    tag TEXT NOT NULL, -- without case
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    PRIMARY KEY (user_id, tag, note_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX note_tags_by_note ON note_tags (note_id);

-- Trigrams find substrings, which languages without spaces need. bot.store.search indexes new notes.
CREATE VIRTUAL TABLE note_search USING fts5 (
    words, content = notes, content_rowid = id, tokenize = 'trigram case_sensitive 1', columnsize = 0
);
CREATE TABLE unindexed_notes (id INTEGER PRIMARY KEY REFERENCES notes ON DELETE CASCADE) STRICT;
CREATE TRIGGER note_removed BEFORE DELETE ON notes WHEN old.id NOT IN unindexed_notes BEGIN
    INSERT INTO note_search (note_search, rowid, words) VALUES ('delete', old.id, old.words);
END;
CREATE TRIGGER note_reworded AFTER UPDATE OF words ON notes WHEN old.id NOT IN unindexed_notes BEGIN
    INSERT INTO note_search (note_search, rowid, words) VALUES ('delete', old.id, old.words);
    INSERT INTO note_search (rowid, words) VALUES (new.id, new.words);
END;

-- Changes that an import makes to existing notes. They are copied to the notes, and back again after an undo, in slices.
CREATE TABLE import_updates (
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    old_content TEXT NOT NULL,
    old_imported_as TEXT,
    new_content TEXT NOT NULL,
    new_imported_as TEXT NOT NULL,
    applied INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (import_id, note_id)
) STRICT;
CREATE INDEX import_updates_by_state ON import_updates (import_id, applied);
CREATE INDEX import_updates_by_note ON import_updates (note_id);

CREATE TABLE cards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    note_id INTEGER NOT NULL REFERENCES notes ON DELETE CASCADE,
    ordinal INTEGER NOT NULL,
    deck_id INTEGER NOT NULL REFERENCES decks,
    import_id INTEGER NOT NULL DEFAULT 0,
    priority INTEGER NOT NULL CHECK (priority BETWEEN 1 AND 3),
    by_hand INTEGER NOT NULL, -- waits at the front of the line
    pass_day INTEGER, -- the day on which it bypasses the allowance
    suspended INTEGER NOT NULL,
    not_before REAL NOT NULL, -- skipped, or waiting for a re-check
    recheck INTEGER NOT NULL,
    phase TEXT NOT NULL CHECK (phase IN ('new', 'learning', 'review', 'relearning')),
    due INTEGER CHECK ((due IS NULL) = (phase = 'new')),
    last_day INTEGER,
    interval INTEGER NOT NULL,
    stability REAL CHECK (stability > 0),
    difficulty REAL,
    ease INTEGER NOT NULL,
    repetitions INTEGER NOT NULL,
    reviews INTEGER NOT NULL,
    lapses INTEGER NOT NULL
) STRICT;
-- Wide, so that counting and ordering a large collection never visits the table.
CREATE INDEX cards_by_due ON cards (
    user_id, due, suspended, import_id, deck_id, note_id, not_before, last_day, priority,
    interval, stability, difficulty, reviews, lapses
);
CREATE INDEX cards_waiting ON cards (user_id, by_hand DESC, priority, id) WHERE due IS NULL;
CREATE INDEX cards_with_pass ON cards (user_id, pass_day) WHERE pass_day IS NOT NULL;
CREATE UNIQUE INDEX cards_by_note ON cards (note_id, ordinal);
CREATE INDEX cards_by_deck ON cards (deck_id);

CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    card_id INTEGER REFERENCES cards ON DELETE SET NULL, -- deleting a card does not rewrite streaks or pace
    import_id INTEGER NOT NULL DEFAULT 0,
    session_id INTEGER,
    at REAL NOT NULL,
    day INTEGER NOT NULL,
    rating INTEGER NOT NULL CHECK (rating BETWEEN 1 AND 4),
    phase TEXT NOT NULL, -- before the rating
    interval INTEGER NOT NULL, -- after it; 0 for a repeat
    milliseconds INTEGER,
    before TEXT -- what undo restores
) STRICT;
CREATE INDEX reviews_by_day ON reviews (user_id, day, import_id, phase, rating);
CREATE INDEX reviews_by_card ON reviews (card_id);
CREATE INDEX reviews_by_session ON reviews (session_id) WHERE session_id IS NOT NULL;

-- An import's rows are written in batches and appear with the one commit that publishes it.
CREATE VIEW hidden_imports AS SELECT id FROM imports WHERE state <> 'published';
CREATE VIEW visible_notes AS SELECT * FROM notes WHERE import_id = 0 OR import_id NOT IN hidden_imports;
-- Content as it will be once those slices are done. A note that was edited in between keeps the edit.
CREATE VIEW note_contents AS SELECT id, coalesce((
    SELECT iif(applied, old_content, new_content) FROM import_updates CROSS JOIN imports ON imports.id = import_updates.import_id
    WHERE note_id = notes.id AND applied <> (state = 'published') AND iif(applied, new_content, old_content) = content
), content) AS content FROM notes;
CREATE VIEW visible_cards AS SELECT * FROM cards WHERE import_id = 0 OR import_id NOT IN hidden_imports;
CREATE VIEW visible_reviews AS SELECT * FROM reviews WHERE import_id = 0 OR import_id NOT IN hidden_imports;
CREATE VIEW visible_decks AS SELECT * FROM decks WHERE NOT deleting AND import_id NOT IN hidden_imports;
CREATE VIEW active_cards AS
    SELECT * FROM visible_cards WHERE NOT suspended AND deck_id NOT IN (SELECT id FROM decks WHERE paused);

-- What the log cannot tell

CREATE TABLE plans (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    day INTEGER NOT NULL,
    plan TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, day)
) STRICT, WITHOUT ROWID;

CREATE TABLE pauses (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    first_day INTEGER NOT NULL,
    return_day INTEGER, -- NULL: until /resume
    PRIMARY KEY (user_id, first_day)
) STRICT, WITHOUT ROWID;

CREATE TABLE levels (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    topic TEXT NOT NULL, -- a deck's name, or #tag
    result TEXT NOT NULL, -- of the latest drill
    PRIMARY KEY (user_id, topic)
) STRICT, WITHOUT ROWID;

-- The conversation

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    state TEXT NOT NULL
) STRICT;
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE drills (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL UNIQUE REFERENCES users ON DELETE CASCADE,
    state TEXT NOT NULL
) STRICT;

-- Whatever a button refers to and cannot carry: a draft, a search, a file.
CREATE TABLE pending (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    created_at REAL NOT NULL,
    kind TEXT NOT NULL,
    value TEXT NOT NULL
) STRICT;
CREATE INDEX pending_by_user ON pending (user_id);

-- Updates are written here before Telegram is told that they arrived. Telegram can reuse ids, hence the checksum.
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY,
    update_id INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    received_at REAL NOT NULL,
    payload TEXT, -- cleared by the transaction that handles it
    UNIQUE (update_id, checksum)
) STRICT;

-- Replies that were decided but may not have been sent.
CREATE TABLE outbox (id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL, screens TEXT NOT NULL) STRICT;

CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    kind TEXT NOT NULL,
    value TEXT NOT NULL,
    message_id INTEGER, -- where it reports
    starts INTEGER NOT NULL DEFAULT 1
) STRICT;

-- Telegram's ids for media that it already has. They hold for one bot only.
CREATE TABLE uploads (
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    bot_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    file_id TEXT NOT NULL,
    PRIMARY KEY (user_id, bot_id, key)
) STRICT, WITHOUT ROWID;
