#include <malloc.h>
#include <stdint.h>

// glibc declares these only under _GNU_SOURCE, which Swift's Glibc module does not set.
int satchel_wcwidth(int32_t scalar) __asm__("wcwidth");
int satchel_sync_file_range(int file, int64_t start, int64_t length, unsigned flags) __asm__("sync_file_range");

// Starts writing a file's changed pages to disk, and does not wait. 2 is SYNC_FILE_RANGE_WRITE.
static inline void satchel_start_writeback(int file) {
    satchel_sync_file_range(file, 0, 0, 2);
}
