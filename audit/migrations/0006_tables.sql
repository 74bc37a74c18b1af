-- A file is read again when the reader for its kind has another version, or when it has pictures
-- of text and Tesseract has since been installed.
ALTER TABLE documents ADD COLUMN reader BIGINT DEFAULT 0;
ALTER TABLE documents ADD COLUMN awaits_ocr BOOLEAN DEFAULT false;
ALTER TABLE passages ADD COLUMN ocr BOOLEAN DEFAULT false;

-- The tables in documents. Their rows are passages too.
CREATE TABLE data_tables (
    id       BIGINT  NOT NULL,
    document BIGINT  NOT NULL,
    revision BIGINT  NOT NULL, -- raised when a part of it is forgotten
    page     BIGINT  NOT NULL,
    title    VARCHAR NOT NULL,
    section  VARCHAR NOT NULL,
    columns  VARCHAR NOT NULL  -- JSON: each one's name, kind and unit
);

CREATE TABLE data_rows (
    data_table BIGINT  NOT NULL,
    line       BIGINT  NOT NULL, -- the row's number in its sheet or table
    total      BOOLEAN NOT NULL, -- it sums up other rows, and is never counted
    quote      VARCHAR NOT NULL
);

-- An empty cell has no row.
CREATE TABLE data_cells (
    data_table BIGINT  NOT NULL,
    line       BIGINT  NOT NULL,
    col        BIGINT  NOT NULL, -- from 0
    text       VARCHAR NOT NULL,
    number     DOUBLE,
    unit       VARCHAR NOT NULL,
    day        VARCHAR           -- YYYY-MM-DD
);
