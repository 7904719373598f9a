#include <stddef.h>

typedef struct {
    /// From the root of the repository.
    const char *_Nonnull path;
    const unsigned char *_Nonnull bytes;
    size_t count;
} satchel_embedded_file;

const satchel_embedded_file *_Nonnull satchel_embedded_files(void);
size_t satchel_embedded_file_count(void);
