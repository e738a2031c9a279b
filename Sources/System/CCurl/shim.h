#include <curl/curl.h>

// Swift cannot call a variadic function, so each kind of option has a function of its own.

static inline void off_curl_set_number(CURL *easy, CURLoption option, long value) {
    curl_easy_setopt(easy, option, value);
}

static inline void off_curl_set_text(CURL *easy, CURLoption option, const char *value) {
    curl_easy_setopt(easy, option, value);
}

static inline void off_curl_set_pointer(CURL *easy, CURLoption option, const void *value) {
    curl_easy_setopt(easy, option, value);
}

static inline void off_curl_set_callback(CURL *easy, CURLoption option, curl_write_callback value) {
    curl_easy_setopt(easy, option, value);
}

static inline void off_curl_answer_digest(CURL *easy) { curl_easy_setopt(easy, CURLOPT_HTTPAUTH, CURLAUTH_DIGEST); }

/// Without this, ending a request waits for a look-up of its host that is under way.
static inline void off_curl_abandon_look_ups(CURL *easy) {
#if LIBCURL_VERSION_NUM >= 0x075700
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
#endif
}

static inline long off_curl_status(CURL *easy) {
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}
