#include "studio/server.h"

#include <civetweb.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

/* Each page holds one of civetweb's threads for as long as it is open. */
enum { MAX_PAGES = 8, MAX_MESSAGE = 65536, MAX_INBOX = 4096, TOKEN_BYTES = 16 };

struct studio_server {
    struct mg_context *context;
    char token[2 * TOKEN_BYTES + 1];
    char *url;
    int port;
    pthread_mutex_t inbox_lock, pages_lock;
    pthread_cond_t arrived;
    json_t *inbox;
    struct mg_connection *pages[MAX_PAGES];
};

static studio_server *server_of(const struct mg_connection *connection) {
    return mg_get_user_data(mg_get_context(connection));
}

/* ---- Who may ask ---- */

/* Any other name may be a stranger's site that resolves to this machine. `usual` is the port that
 * is meant if none is written. */
static bool is_own_host(const studio_server *server, const char *host, int usual) {
    if (!host) return false;
    size_t name = strcspn(host, ":");
    char port[16];
    (void)snprintf(port, sizeof port, ":%d", server->port);
    bool local =
        name == 9 && (!strncmp(host, "127.0.0.1", 9) || !strncasecmp(host, "localhost", 9));
    return local && (host[name] ? !strcmp(host + name, port) : server->port == usual);
}

/* A program that is not a browser sends no Origin, and may leave the port out of Host. */
static bool is_from_here(const struct mg_connection *connection) {
    const studio_server *server = server_of(connection);
    const char *origin = mg_get_header(connection, "Origin");
    return is_own_host(server, mg_get_header(connection, "Host"), server->port) &&
           (!origin || (!strncmp(origin, "http://", 7) && is_own_host(server, origin + 7, 80)));
}

static bool has_token(const struct mg_connection *connection) {
    const studio_server *server = server_of(connection);
    const char *query = mg_get_request_info(connection)->query_string;
    char given[sizeof server->token] = {0};
    if (!query || mg_get_var(query, strlen(query), "token", given, sizeof given) < 0) return false;
    int difference = 0; /* in constant time */
    for (size_t i = 0; i < sizeof given; i++) difference |= given[i] ^ server->token[i];
    return difference == 0;
}

/* ---- The page's files ---- */

static int respond(struct mg_connection *connection, int code, const char *type, const char *body,
                   size_t size) {
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %lu\r\n"
              "Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n"
              "Content-Security-Policy: default-src 'self'; frame-ancestors 'none'\r\n"
              "Connection: close\r\n\r\n",
              code, mg_get_response_code_text(connection, code), type, (unsigned long)size);
    if (strcmp(mg_get_request_info(connection)->request_method, "HEAD") != 0)
        mg_write(connection, body, size);
    return code;
}

static int refuse(struct mg_connection *connection, int code, const char *reason) {
    return respond(connection, code, "text/plain", reason, strlen(reason));
}

static const char *media_type(const char *name) {
    const char *ending = strrchr(name, '.');
    if (!strcmp(ending, ".html")) return "text/html";
    if (!strcmp(ending, ".css")) return "text/css";
    return strcmp(ending, ".svg") ? "text/javascript" : "image/svg+xml";
}

static int serve(struct mg_connection *connection, void *unused) {
    (void)unused;
    const struct mg_request_info *request = mg_get_request_info(connection);
    if (!is_from_here(connection)) return refuse(connection, 403, "Wrong Host or Origin.\n");
    if (strcmp(request->request_method, "GET") != 0 && strcmp(request->request_method, "HEAD") != 0)
        return refuse(connection, 405, "Only GET and HEAD are served.\n");
    const char *name = request->local_uri + (request->local_uri[0] == '/');
    for (const studio_page_file *file = studio_page; file->name; file++)
        if (!strcmp(file->name, *name ? name : "index.html"))
            return respond(connection, 200, media_type(file->name), file->text, file->size);
    return refuse(connection, 404, "No such file.\n");
}

/* ---- Sockets ---- */

static void post(studio_server *server, json_t *message) {
    pthread_mutex_lock(&server->inbox_lock);
    if (json_array_size(server->inbox) < MAX_INBOX)
        json_array_append_new(server->inbox, message);
    else
        json_decref(message);
    pthread_cond_signal(&server->arrived);
    pthread_mutex_unlock(&server->inbox_lock);
}

/* Puts `to` in the first slot that holds `from`. */
static bool swap_page(studio_server *server, const struct mg_connection *from,
                      struct mg_connection *to) {
    pthread_mutex_lock(&server->pages_lock);
    int slot = 0;
    while (slot < MAX_PAGES && server->pages[slot] != from) slot++;
    if (slot < MAX_PAGES) server->pages[slot] = to;
    pthread_mutex_unlock(&server->pages_lock);
    return slot < MAX_PAGES;
}

static int on_connect(const struct mg_connection *connection, void *server) {
    bool welcome = is_from_here(connection) && has_token(connection);
    if (!welcome) refuse((struct mg_connection *)connection, 403, "Wrong Host, Origin or token.\n");
    (void)server;
    return !welcome;
}

static void on_ready(struct mg_connection *connection, void *server) {
    if (swap_page(server, NULL, connection))
        post(server, json_pack("{ss}", "do", "hello"));
    else /* 1013: try again later */
        mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, "\x03\xF5", 2);
}

static int on_data(struct mg_connection *connection, int bits, char *data, size_t size,
                   void *server) {
    int opcode = bits & 0xF;
    if (opcode == MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE || size > MAX_MESSAGE) return 0;
    if (!swap_page(server, connection, connection)) return 0; /* dropped: let it connect again */
    if (opcode == MG_WEBSOCKET_OPCODE_PING)
        mg_websocket_write(connection, MG_WEBSOCKET_OPCODE_PONG, data, size);
    if (opcode != MG_WEBSOCKET_OPCODE_TEXT) return 1;
    json_t *message = size ? json_loadb(data, size, 0, NULL) : NULL;
    post(server, message ? message : json_null());
    return 1;
}

static void on_close(const struct mg_connection *connection, void *server) {
    swap_page(server, connection, NULL);
}

json_t *studio_server_receive(studio_server *server, double seconds) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    long nanoseconds = until.tv_nsec + (long)(seconds * 1e9);
    until = (struct timespec){until.tv_sec + nanoseconds / 1000000000, nanoseconds % 1000000000};
    pthread_mutex_lock(&server->inbox_lock);
    if (json_array_size(server->inbox) == 0)
        pthread_cond_timedwait(&server->arrived, &server->inbox_lock, &until);
    json_t *messages = server->inbox;
    server->inbox = json_array();
    pthread_mutex_unlock(&server->inbox_lock);
    return messages;
}

void studio_server_send(studio_server *server, const char *type, json_t *message) {
    studio_server_send_with(server, type, message, NULL);
}

void studio_server_send_with(studio_server *server, const char *type, json_t *message,
                             const char *members) {
    char *own = json_dumps(message, JSON_COMPACT | JSON_EMBED | JSON_REAL_PRECISION(12));
    char *text = cli_format("{\"type\":\"%s\"%s%s%s%s}", type, own && *own ? "," : "",
                            own ? own : "", members ? "," : "", members ? members : "");
    json_decref(message);
    free(own);
    pthread_mutex_lock(&server->pages_lock);
    for (int i = 0; i < MAX_PAGES; i++)
        if (server->pages[i] &&
            mg_websocket_write(server->pages[i], MG_WEBSOCKET_OPCODE_TEXT, text, strlen(text)) <= 0)
            server->pages[i] = NULL; /* a stalled page must not hold up the others again */
    pthread_mutex_unlock(&server->pages_lock);
    free(text);
}

bool studio_server_has_pages(studio_server *server) {
    bool any = false;
    pthread_mutex_lock(&server->pages_lock);
    for (int i = 0; i < MAX_PAGES; i++) any |= server->pages[i] != NULL;
    pthread_mutex_unlock(&server->pages_lock);
    return any;
}

/* ---- Starting and stopping ---- */

static bool make_token(studio_server *server) {
    unsigned char bytes[TOKEN_BYTES];
    FILE *source = fopen("/dev/urandom", "rb");
    bool made = source && fread(bytes, sizeof bytes, 1, source) == 1;
    if (source) (void)fclose(source);
    for (size_t i = 0; made && i < sizeof bytes; i++)
        (void)snprintf(server->token + 2 * i, 3, "%02x", bytes[i]);
    if (!made) cli_error("cannot read /dev/urandom for the studio's token");
    return made;
}

static int stay_quiet(const struct mg_connection *connection, const char *message) {
    (void)connection;
    (void)message;
    return 1;
}

static bool listen_on(studio_server *server, int port) {
    char address[32];
    (void)snprintf(address, sizeof address, "127.0.0.1:%d", port);
    const char *options[] = {"listening_ports",
                             address,
                             "num_threads",
                             "24",
                             "request_timeout_ms",
                             "15000",
                             "websocket_timeout_ms",
                             "3600000",
                             "tcp_nodelay",
                             "1",
                             NULL};
    server->context = mg_start(&(struct mg_callbacks){.log_message = stay_quiet}, server, options);
    struct mg_server_port bound;
    if (!server->context || mg_get_server_ports(server->context, 1, &bound) != 1) {
        cli_error("cannot listen on port %d: it is busy or not allowed; choose another with "
                  "--port, or any free one with --port 0",
                  port);
        return false;
    }
    server->port = bound.port;
    return true;
}

static void abandon(studio_server *server) {
    if (server->context) mg_stop(server->context);
    mg_exit_library();
    pthread_mutex_destroy(&server->inbox_lock);
    pthread_mutex_destroy(&server->pages_lock);
    pthread_cond_destroy(&server->arrived);
    json_decref(server->inbox);
    free(server);
}

studio_server *studio_server_start(int port) {
    if (!mg_check_feature(MG_FEATURES_WEBSOCKET)) {
        cli_error("this civetweb was built without WebSockets, which the studio needs");
        return NULL;
    }
    mg_init_library(MG_FEATURES_WEBSOCKET);
    studio_server *server = cli_zeroed(1, sizeof *server);
    pthread_mutex_init(&server->inbox_lock, NULL);
    pthread_mutex_init(&server->pages_lock, NULL);
    pthread_cond_init(&server->arrived, NULL);
    server->inbox = json_array();
    if (!make_token(server) || !listen_on(server, port)) {
        abandon(server);
        return NULL;
    }
    mg_set_request_handler(server->context, "/", serve, NULL);
    mg_set_websocket_handler(server->context, "/socket$", on_connect, on_ready, on_data, on_close,
                             server);
    server->url = cli_format("http://127.0.0.1:%d/#%s", server->port, server->token);
    return server;
}

const char *studio_server_url(const studio_server *server) { return server->url; }
