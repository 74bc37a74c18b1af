-- Ids are microseconds since 1970, made unique. An id never names a second text, even after a
-- restore, so an index outside this file is brought up to date by comparing ids alone.
CREATE TABLE documents (
    id          BIGINT  NOT NULL,
    path        VARCHAR NOT NULL,
    size        BIGINT  NOT NULL,
    modified_ns BIGINT  NOT NULL,
    sha256      VARCHAR NOT NULL,
    title       VARCHAR NOT NULL,
    dated       VARCHAR NOT NULL, -- YYYY-MM-DD, or empty if the file gives no date
    outcome     VARCHAR NOT NULL,
    reason      VARCHAR NOT NULL
);

CREATE TABLE passages (
    id       BIGINT  PRIMARY KEY,
    document BIGINT  NOT NULL,
    ordinal  BIGINT  NOT NULL,
    page     BIGINT  NOT NULL,
    heading  VARCHAR NOT NULL,
    text     VARCHAR NOT NULL,
    labelled VARCHAR NOT NULL
);

-- Little-endian 16-bit fractions of one.
CREATE TABLE vectors (passage BIGINT NOT NULL, document BIGINT NOT NULL, vector BLOB NOT NULL);

-- Sentences that were forgotten: their length, and a hash of the log's id and their words.
CREATE TABLE suppressed (words BIGINT NOT NULL, sha256 BLOB NOT NULL);
