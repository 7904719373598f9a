#include <gnutls/abstract.h>
#include <gnutls/crypto.h>
#include <gnutls/x509.h>

// `gnutls_free` is a global variable, which Swift 6 does not let code read.
static inline void satchel_gnutls_free(void *memory) {
    gnutls_free(memory);
}
