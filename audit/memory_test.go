package audit

import (
	"bytes"
	"os"
	"runtime"
	"testing"
)

// DuckDB writes a block of strings that is over four fifths full as it stands, with a gap in the
// middle, from a buffer that it has used before. Three hundred vectors make such a block.
func TestTextThatIsOnlyInFreedMemoryStaysOutOfTheFile(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("DuckDB's buffers are cleared only on Linux")
	}
	l := open(t, t.TempDir())
	check(t, l.db.exec(`CREATE TEMP TABLE erased AS SELECT repeat('quokka', 500) || i FROM range(4000) t(i);
		DROP TABLE erased;
		INSERT INTO vectors SELECT i, 1, encode(repeat('v', 760) || i) FROM range(300) t(i);
		SET force_compression = 'uncompressed';
		CHECKPOINT store`))
	if left := bytes.Count(must(os.ReadFile(l.path(databaseFile))), []byte("quokka")); left > 0 {
		t.Errorf("the file holds the word %d times", left)
	}
}

func TestShedDropsWhatCanBeReadAgain(t *testing.T) {
	l := open(t, t.TempDir())
	check(t, l.db.exec(`SET force_compression = 'uncompressed';
		CREATE TABLE large AS SELECT repeat('x', 1000) || i AS text FROM range(20000) t(i); CHECKPOINT`))
	held := func() (bytes int64) {
		check(t, l.db.pool.QueryRow(`SELECT sum(memory_usage_bytes)::BIGINT FROM duckdb_memory()`).Scan(&bytes))
		return bytes
	}
	check(t, l.db.exec(`SELECT max(text) FROM large`))
	before := held()
	check(t, l.Shed())
	if after := held(); before < 2*keptBlocks || after > 3*keptBlocks/2 {
		t.Errorf("DuckDB held %d bytes, and then %d", before, after)
	}
	check(t, l.db.exec(`SELECT list(text) FROM large`)) // needs the usual limit
}
