package audit

// DuckDB writes parts of its buffers to the file that it never filled, and those may hold text that
// was erased long before. This has its allocator, a private jemalloc, clear all that it hands out.

// const char *duckdb_je_malloc_conf_2_conf_harder = "zero:true";
import "C"
