-- An entity's key is its normalised name, so two spellings are one entity.
CREATE TABLE entities (key VARCHAR NOT NULL, name VARCHAR NOT NULL, person BOOLEAN NOT NULL);

-- A single relation has one value at a time for a subject; any other accumulates.
CREATE TABLE relations (name VARCHAR NOT NULL, single BOOLEAN NOT NULL);

CREATE TABLE facts (
    id           VARCHAR NOT NULL,
    subject      VARCHAR NOT NULL, -- entities.key
    relation     VARCHAR NOT NULL, -- relations.name
    object       VARCHAR NOT NULL, -- entities.key
    statement    VARCHAR NOT NULL, -- in the person's own words, as "I"
    question     VARCHAR NOT NULL, -- set when the statement is the answer to it
    source_kind  VARCHAR NOT NULL,
    source_quote VARCHAR NOT NULL,
    source_seq   BIGINT  NOT NULL, -- audit_rows.seq
    from_ns      BIGINT  NOT NULL,
    until_ns     BIGINT  NOT NULL, -- 0 while it holds
    ended        VARCHAR NOT NULL, -- why it stopped holding
    replaced_by  VARCHAR NOT NULL, -- facts.id
    certainty    DOUBLE  NOT NULL,
    confirmed_ns BIGINT  NOT NULL,
    changed_seq  BIGINT  NOT NULL,
    vector       BLOB    NOT NULL  -- little-endian float32s, derived from the words; may be empty
);
