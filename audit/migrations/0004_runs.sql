-- A run is its events in order. seq is the audit row that each was committed with, and status
-- is the run's after it.
CREATE TABLE run_events (
    run    VARCHAR NOT NULL,
    n      BIGINT  NOT NULL,
    seq    BIGINT  NOT NULL,
    at_ns  BIGINT  NOT NULL,
    status VARCHAR NOT NULL,
    body   VARCHAR NOT NULL
);
