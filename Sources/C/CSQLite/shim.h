#include <sqlite3.h>

// Swift cannot import the SQLITE_TRANSIENT macro.
static inline int satchel_bind_text(sqlite3_stmt *statement, int index, const void *text, sqlite3_uint64 length) {
    return sqlite3_bind_text64(statement, index, text ? (const char *)text : "", length, SQLITE_TRANSIENT, SQLITE_UTF8);
}

// Counting memory takes a process-wide lock for every allocation. This does nothing once SQLite has been used.
static inline void satchel_configure_sqlite(void) {
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}
