-- What each connection holds, as of its last refresh. The tag changes whenever the item does.
CREATE TABLE copies (
    connection VARCHAR NOT NULL,
    key        VARCHAR NOT NULL,
    tag        VARCHAR NOT NULL,
    data       VARCHAR NOT NULL, -- JSON, in a shape that the kind of connection gives it
    body       VARCHAR NOT NULL
);
