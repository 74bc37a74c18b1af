package audit

import (
	"errors"
	"fmt"
)

// keptBlocks is how many bytes of the file's blocks Shed leaves in memory.
const keptBlocks = 8 << 20

// Shed gives back the memory of the blocks that DuckDB has read, which it would keep up to its limit
// although the system caches the file too. It does nothing while the database is in use.
func (l *Log) Shed() error {
	if !l.writing.TryLock() {
		return nil
	}
	defer l.writing.Unlock()
	if !l.file.TryLock() {
		return nil
	}
	defer l.file.Unlock()
	var others int64 // which a lower limit would move to a temporary file
	const query = `SELECT sum(memory_usage_bytes)::BIGINT FROM duckdb_memory() WHERE tag != 'BASE_TABLE'`
	if err := l.db.pool.QueryRow(query).Scan(&others); err != nil {
		return err
	}
	lowered := l.db.exec(fmt.Sprintf(`SET memory_limit = '%dB'`, others+keptBlocks))
	return errors.Join(lowered, l.db.exec(`SET memory_limit = `+quote(memoryLimit)))
}
