#include <gnutls/gnutls.h>
#include <gnutls/x509.h>

// Swift imports neither a macro with arguments nor, safely, a function that is a variable.
static inline int gnutls_generate_p256(gnutls_x509_privkey_t key) {
    return gnutls_x509_privkey_generate(key, GNUTLS_PK_ECDSA, GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1), 0);
}

static inline void gnutls_release(gnutls_datum_t datum) {
    gnutls_free(datum.data);
}
