#include <sqlite3.h>

// Swift cannot import the SQLITE_TRANSIENT macro.
static inline int satchel_bind_text(sqlite3_stmt *statement, int index, const char *text, sqlite3_uint64 length) {
    return sqlite3_bind_text64(statement, index, text ? text : "", length, SQLITE_TRANSIENT, SQLITE_UTF8);
}
