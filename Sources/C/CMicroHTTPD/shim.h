#include <microhttpd.h>
#include <stdbool.h>

// Swift cannot call variadic C functions, and imports this library's enums inconsistently.

static const enum MHD_Result satchel_mhd_yes = MHD_YES;
static const enum MHD_Result satchel_mhd_no = MHD_NO;
static const ssize_t satchel_mhd_end_of_stream = MHD_CONTENT_READER_END_OF_STREAM;
static const ssize_t satchel_mhd_broken_stream = MHD_CONTENT_READER_END_WITH_ERROR;

// Left to itself the library decodes the path, so that `/a%2Fb` arrives as `/a/b` and `/a%00b` as `/a`.
static inline size_t satchel_mhd_keep_escapes(void *context, struct MHD_Connection *connection, char *text) {
    return __builtin_strlen(text);
}

// With certificates and a key, both as PEM, it speaks TLS. They are needed until it is stopped.
static inline struct MHD_Daemon *satchel_mhd_start(int listener, unsigned connection_limit, unsigned idle_seconds,
                                                   const char *certificates, const char *key,
                                                   void *context, MHD_AccessHandlerCallback handler,
                                                   MHD_RequestCompletedCallback completed) {
    struct MHD_OptionItem tls_options[] = {
        {MHD_OPTION_HTTPS_MEM_CERT, 0, (void *)certificates},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)key},
        // The default takes TLS 1.0 too.
        {MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"},
        {MHD_OPTION_END, 0, NULL},
    };
    struct MHD_OptionItem no_options[] = {{MHD_OPTION_END, 0, NULL}};
    // With epoll, the library misses a hang-up that arrives together with the last bytes, until the idle time is over.
    unsigned flags = MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | (key ? MHD_USE_TLS : 0);
    return MHD_start_daemon(flags, 0, NULL, NULL, handler, context,
                            MHD_OPTION_ARRAY, key ? tls_options : no_options,
                            MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_THREAD_POOL_SIZE, 2u,
                            MHD_OPTION_CONNECTION_LIMIT, connection_limit,
                            MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
                            MHD_OPTION_NOTIFY_COMPLETED, completed, context,
                            MHD_OPTION_UNESCAPE_CALLBACK, satchel_mhd_keep_escapes, NULL,
                            MHD_OPTION_END);
}

static inline void satchel_mhd_each_value(struct MHD_Connection *connection, bool of_query,
                                          void *context, MHD_KeyValueIterator visit) {
    MHD_get_connection_values(connection, of_query ? MHD_GET_ARGUMENT_KIND : MHD_HEADER_KIND, visit, context);
}

static inline const struct sockaddr *satchel_mhd_peer(struct MHD_Connection *connection) {
    const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    return info ? info->client_addr : NULL;
}

static inline bool satchel_mhd_is_secure(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION) != NULL;
}

static inline struct MHD_Response *satchel_mhd_bytes(const void *bytes, size_t count) {
    return MHD_create_response_from_buffer(count, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}

// A negative length means that it is not known.
static inline struct MHD_Response *satchel_mhd_stream(int64_t length, void *context, MHD_ContentReaderCallback reader) {
    return MHD_create_response_from_callback(length < 0 ? MHD_SIZE_UNKNOWN : length, 16 * 1024, reader, context, NULL);
}
