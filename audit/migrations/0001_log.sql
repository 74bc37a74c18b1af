CREATE TABLE meta (key VARCHAR NOT NULL, value VARCHAR NOT NULL);
INSERT INTO meta VALUES ('log_id', uuid()::VARCHAR);

CREATE TABLE audit_rows (
    seq       BIGINT  NOT NULL,
    version   BIGINT  NOT NULL,
    at_ns     BIGINT  NOT NULL,
    actor     VARCHAR NOT NULL,
    action    VARCHAR NOT NULL,
    undoes    BIGINT  NOT NULL,
    voids     VARCHAR NOT NULL,
    text_hash BLOB    NOT NULL,
    hash      BLOB    NOT NULL
);

CREATE TABLE audit_text (
    seq  BIGINT  NOT NULL,
    salt BLOB    NOT NULL,
    body VARCHAR NOT NULL,
    undo VARCHAR NOT NULL
);

CREATE TABLE records (kind VARCHAR NOT NULL, id VARCHAR NOT NULL, body VARCHAR NOT NULL);
