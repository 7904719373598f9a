#include <zlib.h>

// deflateInit2 is a macro. 16 more than the window's 15 bits asks for a gzip wrapper.
static inline int satchel_start_gzip(z_stream *stream, int level) {
    return deflateInit2(stream, level, Z_DEFLATED, 15 + 16, 8, Z_DEFAULT_STRATEGY);
}

static inline int satchel_start_gunzip(z_stream *stream) {
    return inflateInit2(stream, 15 + 16);
}
