#include <microhttpd.h>

// Swift cannot call a variadic function, and no fact that Off asks for needs the extra arguments.
static inline const union MHD_ConnectionInfo *MHD_connection_info(
    struct MHD_Connection *connection, enum MHD_ConnectionInfoType fact) {
    return MHD_get_connection_info(connection, fact);
}

// Swift gives the cases of this enum other names in 1.0 than in 0.9.
static inline int MHD_supports_tls(void) {
    return MHD_is_feature_supported(MHD_FEATURE_TLS) == MHD_YES;
}
