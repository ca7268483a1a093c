/* The studio's HTTP and WebSocket server. Its threads only queue what pages say: everything else
 * happens on the thread that calls these functions. */
#ifndef STUDIO_SERVER_H
#define STUDIO_SERVER_H

#include "output.h"

typedef struct studio_page_file {
    const char *name; /* null ends the table */
    const char *text;
    size_t size;
} studio_page_file;

extern const studio_page_file studio_page[];

typedef struct studio_server studio_server;

/* Listens on loopback; port 0 picks one. Reports a failure and returns null. It serves until
 * the program ends, since stopping civetweb takes two seconds. */
studio_server *studio_server_start(int port);
const char *studio_server_url(const studio_server *server); /* with the token */

/* Waits at most that long, and returns a new array of the messages that have come. A page that
 * connects says {"do": "hello"}, and what is not a JSON object arrives as null. */
json_t *studio_server_receive(studio_server *server, double seconds);
/* Sends {"type": type, ...} to every page, and releases the message. */
void studio_server_send(studio_server *server, const char *type, json_t *message);
/* The same with more members, which are JSON text already. */
void studio_server_send_with(studio_server *server, const char *type, json_t *message,
                             const char *members);
bool studio_server_has_pages(studio_server *server);

#endif
