#include <yajl/yajl_parse.h>

/// Swift cannot call `yajl_config`, which is variadic.
static inline void yajl_enable(yajl_handle parser, yajl_option option) { yajl_config(parser, option, 1); }

/// yajl has no option to let a raw control character through.
static inline void blank_controls(void *text, size_t count) {
    for (unsigned char *byte = text, *end = byte + count; byte < end; byte++) *byte = *byte < ' ' ? ' ' : *byte;
}
