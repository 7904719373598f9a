#include <malloc.h>
#include <stdint.h>

// glibc declares this only under _GNU_SOURCE, which Swift's Glibc module does not set.
int satchel_wcwidth(int32_t scalar) __asm__("wcwidth");
